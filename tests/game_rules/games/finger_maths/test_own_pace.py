import pytest

from clients.games.finger_maths.simulated_pupil import solve
from game_rules.games.finger_maths.actions import Answer
from game_rules.games.finger_maths.settings import FEEDBACK_MS, READY_MS, FingerMathsSettings
from game_rules.protocol.commands import Leave
from game_rules.room.replay import Replay
from tests.support.maths import MathsClass
from tests.support.rooms import Class


def test_at_their_own_pace_pupils_move_on_alone_and_each_problem_is_logged():
    group = MathsClass(own_pace=True, rounds=3)
    for _ in range(3):
        answer = Answer(problem=group.view(1).stage.problem.number, number=group.right())
        group.act(1, answer)
        group.wait(FEEDBACK_MS)
        group.act(1, answer)  # Sent again after a dropped connection.
    assert group.view(1).stage.mine.marks == [True] * 3
    assert group.view(2).stage.problem.number == 1
    group.wait(600_000)
    group.control("skip")
    assert [each.points for each in group.result.outcomes] == [100, 100, 100, 0, 0, 0]
    assert (group.view(1).me.score.points, group.result.team_points) == (300, {0: 150})


def test_practice_outlasts_the_whole_class_dropping():
    group = MathsClass(own_pace=True)
    group.drop(1)
    group.drop(2)
    group.wait(60_000)
    assert group.flow.phase == "round"


def test_practice_waits_for_those_cut_off_and_is_only_paused_by_a_stall():
    group = MathsClass(own_pace=True, rounds=1)
    group.tap(1, group.right())
    group.drop(2)
    group.wait(60_000)
    group.room.interrupt(group.now)
    group.connect(2)
    group.control("resume")
    group.tap(2, group.right(2))
    assert group.outcomes == {1: ("right", 100), 2: ("right", 100)}


def test_a_lost_connection_is_blamed_only_for_problems_that_were_left_unanswered():
    group = MathsClass(1, own_pace=True, rounds=3)
    for errors in ([0], [1, 2]):
        problem, right = group.view(1).stage.problem.number, group.right()
        for error in errors:
            group.act(1, Answer(problem=problem, number=(right + error) % 11))
        group.wait(FEEDBACK_MS)
    group.flow.live.note_link(1, group.now, group.now)
    group.control("skip")
    assert [(each.outcome, "cut_off" in each.facts) for each in group.result.outcomes] == [
        ("right", False),
        ("wrong", False),
        ("no_answer", True),
    ]


def test_at_their_own_pace_a_hand_raised_between_problems_does_not_answer_the_next():
    group = MathsClass(1, own_pace=True)
    raised = group.wrong()
    group.tap(1, group.right())
    group.hold(raised, FEEDBACK_MS + 2000)
    assert (group.view(1).stage.problem.number, group.tries) == (2, [])


def test_practice_takes_in_a_latecomer_and_outlives_a_restart():
    group = MathsClass(1, own_pace=True, rounds=2)
    late = group.join("Late")
    for seat in (1, late):
        group.tap(seat, group.right(seat))

    again = Class(history=group.log)
    for seat in (1, late):
        again.connect(seat)
    again.control("resume")
    again.wait(FEEDBACK_MS)
    assert [again.view(seat).stage.mine.total for seat in (1, late)] == [100, 100]
    again.act(1, Answer(problem=2, number=solve(again.view(1).stage.problem.terms)))
    again.control("skip")
    assert [each.points for each in again.result.outcomes] == [100, 100, 100, 0]
    assert again.replays() == [Replay.SAME]


def test_a_pair_that_comes_late_counts_as_two_in_the_mean():
    group = MathsClass(1, own_pace=True, rounds=2)
    pair = group.join("Ann", "Bo")
    group.tap(pair, group.right(pair))
    group.control("skip")
    assert group.result.team_points == {0: 67}
    assert group.replays() == [Replay.SAME]


PRACTICE = [
    lambda group: group.wait(READY_MS),
    lambda group: group.tap(1, group.wrong()),
    lambda group: group.tap(1, group.right()),
    lambda group: group.excuse(2),
    lambda group: group.wait(READY_MS),
    lambda group: group.tap(1, group.right()),
    lambda group: group.excuse(2, excused=False),
    lambda group: group.tap(2, group.right(2)),
    lambda group: group.wait(READY_MS),
    lambda group: group.tap(2, group.right(2)),
]


@pytest.mark.parametrize("steps_before", range(len(PRACTICE)))
def test_restarts_at_any_moment_only_pause_practice(steps_before):
    group = MathsClass(0)
    for name in ("Ann", "Bo", "Absent"):
        group.join(name)
    group.drop(3)
    group.begin(FingerMathsSettings(own_pace=True, rounds=2))
    for step in PRACTICE[:steps_before]:
        step(group)
    for _ in range(2):
        group = MathsClass(0, history=group.log)
        assert (group.flow.phase, group.flow.pause) == ("round", "restart")
    for seat in (1, 2):
        group.connect(seat)
    group.control("resume")
    group.wait(READY_MS)
    for step in PRACTICE[steps_before:]:
        step(group)
    assert [each.points for each in group.result.outcomes] == [50, 100, 100, 100, 0, 0]
    assert group.replays() == [Replay.SAME]


def test_joining_and_trying_nothing_costs_the_team_nothing():
    group = MathsClass(own_pace=True, rounds=1)
    group.send(group.join("Passer-by"), Leave())
    group.drop(group.join("Another"))
    for seat in (1, 2):
        group.tap(seat, group.right(seat))
    group.control("end_game")
    assert group.result.team_points == {0: 100}
