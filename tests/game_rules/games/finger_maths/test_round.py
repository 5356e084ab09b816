import pytest

from clients.games.finger_maths.simulated_pupil import solve
from game_rules.attendance import AWAY_WAIT_MS
from game_rules.games.finger_maths.settings import FingerMathsSettings
from game_rules.protocol.commands import PutBack, Remove, UndoCorrection, Void
from game_rules.room.replay import Replay
from game_rules.round import SCREEN
from tests.support.maths import MathsClass
from tests.support.rooms import Class, refused


def test_a_wrong_count_held_on_costs_one_try_and_brings_the_hint():
    group = MathsClass(kinds=["add"])
    assert group.view(1).stage.problem.to_count == []
    group.hold(group.wrong(), 3000)
    problem = group.view(1).stage.problem
    assert (len(group.tries), len(problem.to_count), problem.answer) == (1, group.right(), None)
    group.hold(group.right(), 2050)
    assert group.view(1).stage.mine.points == 50


def test_points_are_100_then_50_then_none_and_the_team_gets_the_mean():
    group = MathsClass(4)
    right, wrong, worse = group.right(), group.wrong(), group.wrong(2)
    for seat, numbers in ((1, [right, right]), (2, [wrong, wrong, right]), (3, [wrong, worse])):
        for number in numbers:
            group.tap(seat, number)
    group.tap(3, right)
    assert group.view(SCREEN).stage.problem.answer is None
    assert group.view(SCREEN).stage.teams[0].right is None
    group.wait(30_000)
    assert group.outcomes == {
        1: ("right", 100),
        2: ("right", 50),
        3: ("wrong", 0),
        4: ("no_answer", 0),
    }
    assert (group.result.reason, group.result.team_points) == ("time_up", {0: 38})


def test_speed_counts_only_when_switched_on():
    group = MathsClass(1, speed_points=True, problem_seconds=20)
    group.wait(5_000)
    group.tap(1, group.right())
    assert group.outcomes == {1: ("right", 175)}


def test_the_class_waits_eight_seconds_for_a_pupil_who_dropped():
    group = MathsClass()
    group.tap(1, group.right())
    group.drop(2)
    group.wait(7_999)
    assert group.flow.phase == "round"
    group.wait(1)
    assert group.result.reason == "answered"


def test_it_needs_a_player():
    with refused("nobody_here"):
        Class().begin(FingerMathsSettings())


def test_an_answer_sent_again_is_logged_once():
    group = MathsClass()
    group.tap(1, wrong := group.wrong())
    logged = len(group.log)
    group.tap(1, wrong)
    assert len(group.log) == logged


@pytest.mark.parametrize("own_pace", [False, True])
def test_a_pupil_who_is_excused_for_a_moment_keeps_their_points_and_carries_on(own_pace):
    group = MathsClass(own_pace=own_pace, rounds=1)
    group.tap(1, group.right())
    group.tap(2, group.wrong())
    for seat in (1, 2):
        group.excuse(seat)
    group.wait(600_000 if own_pace else AWAY_WAIT_MS - 1)
    assert (group.view(1).stage.mine.total, group.view(2).stage.mine.state) == (100, "excused")
    with refused("not_allowed"):
        group.tap(2, group.right())
    for seat in (1, 2):
        group.excuse(seat, excused=False)
    group.tap(2, group.right())
    assert group.outcomes == {1: ("right", 100), 2: ("right", 50)}
    assert group.replays() == [Replay.SAME]


@pytest.mark.parametrize("own_pace", [False, True])
def test_a_class_that_finishes_waits_only_a_moment_for_one_who_is_excused(own_pace):
    group = MathsClass(own_pace=own_pace, rounds=1)
    group.excuse(2)
    group.tap(1, group.right())
    group.wait(AWAY_WAIT_MS - 1)
    assert group.flow.phase == "round"
    group.wait(1)
    assert group.outcomes == {1: ("right", 100), 2: ("excused", 0)}


def test_the_reveal_follows_a_void_and_its_undoing():
    group = MathsClass(1)
    group.tap(1, group.right())
    before = group.view(1).stage, group.view(SCREEN).stage
    group.teacher(Void(round=1, note="Too noisy"))
    mine = group.view(1).stage.mine
    assert (mine.points, mine.total, group.view(SCREEN).stage.teams) == (0, 0, [])
    group.teacher(UndoCorrection(correction=1))
    assert (group.view(1).stage, group.view(SCREEN).stage) == before


def test_skipping_hands_down_reveals_the_problem_like_any_other_skip():
    group = Class(1)
    group.begin(FingerMathsSettings())
    group.control("skip")
    for viewer in (1, SCREEN):
        stage = group.view(viewer).stage
        assert (stage.phase, stage.problem.answer) == ("revealed", solve(stage.problem.terms))


@pytest.mark.parametrize("own_pace", [False, True])
def test_a_pupil_who_is_removed_and_put_back_carries_on(own_pace):
    group = MathsClass(own_pace=own_pace, rounds=1)
    group.tap(1, group.right())
    group.tap(2, group.wrong())
    group.teacher(Remove(seats=[2]))
    group.wait(600_000 if own_pace else AWAY_WAIT_MS - 1)
    group.teacher(PutBack(seat=2))
    group.connect(2)
    group.tap(2, group.right())
    assert group.outcomes == {1: ("right", 100), 2: ("right", 50)}
