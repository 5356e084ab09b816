"""A room with no server: time is a number, and sockets are method calls."""

from collections import defaultdict
from itertools import count

import pytest

from game_rules.games.air_art.actions import Guess
from game_rules.games.air_art.settings import READY_MS, AirArtSettings
from game_rules.hands.camera_hands import CameraHands
from game_rules.hands.recogniser import Recogniser
from game_rules.lesson import events
from game_rules.library import Library
from game_rules.prompts import Prompt
from game_rules.protocol.commands import Act, Configure, Control, MakeTeams
from game_rules.protocol.frames import decode_frames, read_frames
from game_rules.refusal import Refusal
from game_rules.room.replay import replay
from game_rules.room.room import Room
from game_rules.round import TEACHER
from server.lists.prompt_files import bundled_bank_files, read_bank

LIBRARY = Library(
    banks={
        **{name[:-4]: read_bank(name, data) for name, data in bundled_bank_files().items()},
        "giraffe": [Prompt(text="giraffe")],
    },
    recogniser=Recogniser.bundled(),
)


def refused(code):
    return pytest.raises(Refusal, match=f"^{code}$")


class Class:
    def __init__(self, pupils=0, *, teams=None, library=LIBRARY, history=None):
        numbers = count(len(history or ()) * 1000)
        self.cameras = defaultdict(CameraHands)
        self.now = 1_000_000
        self._log = list(history or ())

        def new_secret():
            return f"secret-{next(numbers)}-"

        if history:
            self.room = Room(history, library, new_secret)
        else:
            self.room = Room.open(library, new_secret, simulated=False)
        self.tokens = {}
        if teams:
            self.teacher(MakeTeams(teams=teams))
        for number in range(1, pupils + 1):
            self.join(f"Pupil {number}")

    @property
    def flow(self):
        return self.room._flow

    @property
    def admission(self):
        return self.room._admission

    @property
    def log(self):
        self._log += self.room.take_unsaved()
        return self._log

    def logged(self, kind):
        return [event for event in self.log if isinstance(event, kind)]

    def join(self, *names):
        seat, self.tokens[seat] = self.admission.join(names, f"attempt {len(self.log)}")
        self.connect(seat)
        return seat

    def connect(self, seat):
        self.room.connect(seat, self.now)

    def drop(self, seat):
        self.room.drop(seat, self.now)

    def wait(self, ms):
        self.now += ms
        self.room.advance(self.now)

    def teacher(self, command):
        self.room.handle(TEACHER, command, self.now)

    def control(self, what):
        self.teacher(Control(do=what))

    def send(self, seat, command):
        self.room.handle(self.viewer(seat), command, self.now)

    def act(self, seat, action):
        self.send(seat, Act(round=self.room.lesson.rounds_started, action=action))

    def guess(self, seat, text=None):
        self.act(seat, Guess(text=text or self.prompt))

    def show(self, seat, frame):
        """Streams one binary camera frame."""
        viewer, (decoded,) = self.viewer(seat), decode_frames(frame, self.now)
        chosen = self.room.choose_hands(viewer, self.cameras[seat], decoded, self.now)
        for sighting in read_frames(chosen, LIBRARY.recogniser) if chosen else []:
            self.room.sense(viewer, sighting, self.now)

    def begin(self, settings):
        self.teacher(Configure(settings=settings))
        self.control("start")

    def start(self, **settings):
        """Starts Air Art, and waits out the countdown."""
        self.begin(AirArtSettings(**settings))
        self.wait(READY_MS)

    def next_turn(self):
        if self.flow.phase == "round":
            self.control("skip")
        self.control("skip")
        self.wait(READY_MS)

    def viewer(self, who):
        return self.room.player(who) if isinstance(who, int) else who

    def view(self, who):
        return self.room.views().view(self.viewer(who))

    def with_part(self, part, team=None):
        entrants = self.room.lesson.round.entrants
        return [each.seat for each in entrants if each.part == part and team in (None, each.team)]

    def replays(self):
        """What replaying each finished round from the log gives."""
        started = {event.round: event for event in self.logged(events.RoundStarted)}
        played = self.logged(events.Played)
        return [
            replay(started[ended.round], [e for e in played if e.round == ended.round], ended)
            for ended in self.logged(events.RoundEnded)
        ]

    @property
    def artist(self):
        (artist,) = self.with_part("artist")
        return artist

    @property
    def guessers(self):
        return self.with_part("guesser")

    @property
    def prompt(self):
        return self.room.lesson.round.prompt

    @property
    def result(self):
        return self.logged(events.RoundEnded)[-1]

    @property
    def outcomes(self):
        return {each.seat: (each.outcome, each.points) for each in self.result.outcomes}
