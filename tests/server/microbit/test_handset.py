"""A pupil with only a micro:bit plays every game."""

import pytest

from clients.games.finger_maths.simulated_pupil import solve
from game_rules.games.air_art.settings import LOOK_UP_MS, AirArtSettings
from game_rules.games.finger_maths.settings import READY_MS, FingerMathsSettings
from game_rules.games.rps.settings import DuelSettings
from game_rules.ink.canvas import PAPER, Op, decode_marks
from game_rules.microbit.inputs import Choice, Tilt
from game_rules.microbit.orders import Icon, Mode, Order
from game_rules.protocol.commands import Lock, MakeTeams, Remove
from game_rules.protocol.frames import Pointer
from game_rules.round import SCREEN, TEACHER
from server.microbit.handset import Handset
from tests.support.rooms import Class, refused

LEFT, RIGHT, SEND = Choice


class BoardClass(Class):
    def __init__(self, pupils=2):
        super().__init__()
        for seat in range(1, pupils + 1):
            self.room.pair(TEACHER, f"board {seat}", f"Pupil {seat}", self.now)
            self.room.connect(seat, self.now, "microbit")
        self._handsets = {seat: Handset(self.view(seat)) for seat in range(1, pupils + 1)}

    def handset(self, seat):
        self._handsets[seat].show(self.view(seat))
        return self._handsets[seat]

    def press(self, seat, *choices, age_ms=0):
        for choice in choices:
            if act := self.handset(seat).choose(choice, self.now - age_ms):
                self.send(seat, act)

    def tilt(self, seat, x_g, held=""):
        self.wait(100)
        for step in self.handset(seat).tilt(Tilt("", x_g, 0, "A" in held, "B" in held), self.now):
            if isinstance(step, Pointer):
                self.room.point(self.viewer(seat), step, self.now)
            else:
                self.send(seat, step)


def test_a_throw_is_cued_kept_secret_and_dated_by_its_age():
    group = BoardClass()
    group.begin(DuelSettings())
    schedule, began_ms = group.view(1).stage.schedule, group.now
    order = group.handset(1).order
    assert (order.mode, order.cue.reveal_ms) == (Mode.THROW, began_ms + schedule.reveal_ms)
    group.press(2, Choice.THIRD, age_ms=50)  # From before the round.
    group.wait(schedule.reveal_ms)
    group.press(2, Choice.FIRST)
    assert group.handset(2).order == Order(show=Icon.TICK)
    for _ in range(18):
        group.wait(50)
    group.press(1, Choice.SECOND, age_ms=800)  # Made in time, and recognised after HOLD.
    group.wait(700)
    assert group.outcomes == {1: ("win", 100), 2: ("loss", 0)}
    assert [group.handset(seat).order.show for seat in (1, 2)] == [Icon.HAPPY, Icon.SAD]


def test_left_right_and_send_pick_a_number_with_a_second_try():
    group = BoardClass(1)
    group.begin(FingerMathsSettings(kinds=["add"]))
    group.wait(READY_MS)
    answer = solve(group.view(1).stage.problem.terms)
    group.press(1, LEFT)
    assert group.handset(1).order == Order(Mode.PICK, 10)
    group.press(1, RIGHT, RIGHT, SEND, SEND)  # One, which no sum comes to; and then nothing.
    assert group.handset(1).order == Order(Mode.PICK, Icon.CROSS)
    assert len(group.view(1).stage.mine.tries) == 1
    group.press(1, *[RIGHT] * answer, SEND)
    assert (group.outcomes[1], group.result.outcomes[0].facts["input"]) == (
        ("right", 50),
        "microbit",
    )


def test_tilt_draws_and_the_multiple_choice_comes_on_by_itself():
    group = BoardClass(14)
    group.begin(AirArtSettings(turn_seconds=10))
    wall = group.view(SCREEN).stage
    assert (wall.mode, bool(wall.prompt_number), wall.ends_ms) == ("together", True, LOOK_UP_MS)
    group.wait(LOOK_UP_MS)
    artist, guesser = group.artist, group.guessers[0]
    assert group.handset(artist).order.mode is Mode.BRUSH
    for x_g, held in [(0.05, ""), (0.6, "A"), (0.6, "A"), (0, ""), (-0.6, "B"), (0, "A")]:
        group.tilt(artist, x_g, held)
    marks = list(decode_marks(group.flow.live.round.recordings()[artist]))
    assert [(mark.op, round(mark.x), mark.colour == PAPER) for mark in marks] == [
        (Op.START, 435, False),
        (Op.LINE, 470, False),
        (Op.HOVER, 470, False),
        (Op.START, 435, True),
        (Op.START, 435, False),
    ]

    group.wait(9_400)
    place = group.view(SCREEN).stage.choices.index(group.prompt)
    group.press(guesser, *[RIGHT] * place)
    assert group.handset(guesser).order == Order(Mode.PICK, "ABCD"[place])
    group.press(guesser, SEND)
    assert group.view(guesser).stage.guessing.points == 100


def test_games_that_need_a_screen_each_say_so():
    with refused("needs_screens"):
        BoardClass().begin(FingerMathsSettings(own_pace=True))
    with refused("race_needs_devices"):
        BoardClass(8).begin(AirArtSettings(mode="race"))


def answer_a_sum(group, *seats):
    group.wait(READY_MS)
    for seat in seats:
        group.press(seat, *[RIGHT] * solve(group.view(seat).stage.problem.terms), SEND)


def test_a_seat_whose_only_board_is_unpaired_no_longer_counts():
    group = BoardClass()
    group.teacher(MakeTeams(teams=1))
    group.room.pair(TEACHER, None, 2, group.now)
    group.begin(FingerMathsSettings(kinds=["add"]))
    answer_a_sum(group, 1)
    view = group.view(1)
    assert [team.score.points for team in view.scene.teams] == [view.me.score.points] == [100]


@pytest.mark.parametrize("unpaired_first", [False, True])
def test_a_pupil_whose_board_is_swapped_keeps_their_seat_and_score(unpaired_first):
    group = BoardClass(1)
    group.begin(FingerMathsSettings(kinds=["add"]))
    answer_a_sum(group, 1)
    if unpaired_first:
        group.room.pair(TEACHER, None, 1, group.now)
    with refused("name_shared"):
        group.room.pair(TEACHER, "spare", "Pupil 1", group.now)
    group.room.pair(TEACHER, "spare", "Pupil 1", group.now, "known")
    group.room.connect(1, group.now, "microbit")
    group.control("skip")
    answer_a_sum(group, 1)
    assert [(seat.id, seat.microbit) for seat in group.room.lesson.roster.seated] == [(1, "spare")]
    assert group.view(1).me.score.points == 200


def test_who_may_pair_and_how_long_it_lasts():
    group = Class(2)
    group.teacher(Lock(locked=True))
    group.room.pair(group.viewer(1), "own", None, group.now)
    group.room.pair(TEACHER, "given", "Pupil 2", group.now, "known")
    group.room.pair(TEACHER, "alone", "Sam", group.now)
    for viewer, whom in ((group.viewer(1), 2), (group.viewer(1), "New"), (SCREEN, None)):
        with refused("not_allowed"):
            group.room.pair(viewer, "taken", whom, group.now)
    group.room.connect(1, group.now, "microbit")
    group.drop(1)
    assert group.view(1).me.connected
    group.teacher(Remove(seats=[2]))
    seats = Class(history=group.log).room.lesson.roster.seats
    assert [seat.microbit for seat in seats.values()] == ["own", None, "alone"]
