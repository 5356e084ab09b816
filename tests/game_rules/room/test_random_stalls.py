"""Stalls, drops and reloads, crossed at random with all that a teacher can do, in every game."""

from contextlib import suppress
from random import Random

import pytest

from game_rules.attendance import LONGEST_STALL_MS
from game_rules.games.air_art.actions import AwaitCamera, Choose, Guess
from game_rules.games.air_art.settings import AirArtSettings
from game_rules.games.finger_maths.actions import Answer
from game_rules.games.finger_maths.settings import FingerMathsSettings
from game_rules.games.rps.actions import AllSent, Throw
from game_rules.games.rps.settings import DuelSettings, MachineSettings
from game_rules.protocol import PULSE_EVERY_MS
from game_rules.protocol.commands import Control, Excuse, Void
from game_rules.refusal import Refusal
from game_rules.room.replay import Replay
from game_rules.throws.moves import MOVES
from tests.support.rooms import Class

STEP_MS = 250
SEATS = (1, 2, 3, 4)


class UnrulyClass(Class):
    def __init__(self, settings, seed):
        super().__init__(len(SEATS), teams=2)
        self.chance, self.stalled = Random(seed), set()
        self.links = self.room.link_watch.links
        for seat in SEATS:
            self.links.open(seat, self.now, resumes=False)
        self.begin(settings)

    def step(self):
        self.wait(STEP_MS)
        if self.now % PULSE_EVERY_MS == 0:
            self.room.link_watch.beat(self.now)
        for deed, odds in ((self.move, 0.3), (self.change_link, 0.15), (self.meddle, 0.04)):
            if self.chance.random() < odds:
                with suppress(Refusal):
                    deed(self.chance.choice(SEATS))
        for seat in set(SEATS) - self.stalled:
            self.room.link_watch.echo(seat, self.links.asked_ms, self.now)

    def move(self, seat):
        """With any claim of when it was made."""
        pick = self.chance.choice
        made_ms = self.flow.stage_time(self.now) - pick([-9_000, 0, 900, 3_000, 90_000])
        moves = [
            Answer(number=pick(range(6)), made_ms=made_ms),
            Guess(text=pick([self.prompt, *"abcdef"]), made_ms=made_ms),
            Choose(choice=pick(range(4)), made_ms=made_ms),
            AwaitCamera(waiting=pick([True, False, False])),
            Throw(move=pick(MOVES), made_ms=made_ms),
            AllSent(until=pick(["cutoff", "end"])),
        ]
        for move in self.chance.sample(moves, 3):
            with suppress(Refusal):
                self.act(seat, move)

    def change_link(self, seat):
        self.stalled ^= {seat}
        if seat not in self.stalled:
            self.links.open(seat, self.now, resumes=self.chance.random() < 0.7)
            self.connect(seat)
        elif self.chance.random() < 0.3:
            self.links.close(seat, self.now)
            self.drop(seat)

    def meddle(self, seat):
        commands = [
            *(Control(do=what) for what in ("pause", "skip", "skip", "start")),
            Excuse(seat=seat, excused=self.chance.random() < 0.3),
            Void(round=self.room.lesson.rounds_started, note="why"),
        ]
        self.teacher(Control(do="resume") if self.flow.pause else self.chance.choice(commands))


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    "settings",
    [
        FingerMathsSettings(problem_seconds=10, speed_points=True),
        AirArtSettings(turn_seconds=20),
        MachineSettings(),
        DuelSettings(),
    ],
    ids=lambda settings: settings.game,
)
def test_no_wait_outlasts_its_limit_and_every_round_replays(settings, seed):
    group = UnrulyClass(settings, seed)
    for _ in range(600):
        group.step()
        if (live := group.flow.running) and live.wait.is_on:
            assert group.now - live.clock.waiting_since_ms < LONGEST_STALL_MS
    assert set(group.replays()) == {Replay.SAME}
