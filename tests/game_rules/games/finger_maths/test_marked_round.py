import pytest

from game_rules.games.finger_maths.actions import Answer, MarkTeam, RevealAnswer
from game_rules.games.finger_maths.settings import FingerMathsSettings
from game_rules.lesson import events
from game_rules.protocol.commands import Act
from game_rules.room.replay import Replay
from game_rules.round import SCREEN
from tests.support.front import FrontClass
from tests.support.rooms import refused

AN_HOUR_MS = 3_600_000
SUMS = FingerMathsSettings(rounds=3, speed_points=True)


def reveal(group):
    group.teacher(Act(round=group.room.lesson.rounds_started, action=RevealAnswer()))


def marks(group):
    return [lane.state for lane in group.view(SCREEN).stage.lanes]


def results(group):
    return [(each.outcome, each.points) for each in group.result.outcomes]


def test_nothing_hurries_the_teacher_and_a_tap_can_be_taken_back():
    group = FrontClass(SUMS, teams=3, camera=False)
    group.wait(AN_HOUR_MS)
    stage = group.view(SCREEN).stage
    assert (stage.phase, stage.ends_ms, stage.problem.answer) == ("answering", None, None)
    with refused("not_now"):
        group.act_for(0, MarkTeam(right=True))
    reveal(group)
    assert group.view(SCREEN).stage.problem.answer is not None
    for lane, right in [(0, True), (1, True), (2, True), (2, True), (0, False)]:
        group.act_for(lane, MarkTeam(right=right))
    group.wait(AN_HOUR_MS)
    assert marks(group) == ["unmarked", "right", "right"]
    group.control("skip")
    assert results(group) == [("not_right", 0), ("right", 100), ("right", 100)]
    assert len(group.logged(events.Played)) == 6
    assert group.replays() == [Replay.SAME]


def test_no_number_is_put_down_to_a_team():
    group = FrontClass(SUMS, teams=2, camera=False)
    with refused("not_allowed"):
        group.act_for(0, Answer(number=1))
    reveal(group)
    group.act_for(0, MarkTeam(right=True))
    group.control("skip")
    for outcome in group.result.outcomes:
        assert [outcome.facts[key] for key in ("first_try", "input", "answer_ms")] == [None] * 3


@pytest.mark.parametrize(("revealed", "ending"), [(False, "skip"), (True, "end_game")])
def test_a_round_that_is_cut_short_finds_fault_with_nobody(revealed, ending):
    group = FrontClass(SUMS, teams=2, camera=False)
    if revealed:
        reveal(group)
    group.control(ending)
    assert results(group) == [("not_marked", 0)] * 2


def test_every_team_answers_every_problem_though_lanes_would_not_hold_them():
    group = FrontClass(SUMS, teams=8, camera=False)
    assert (len(group.lanes), group.view(SCREEN).scene.round.of) == (8, 3)


def test_marks_outlast_a_latecomer_and_a_restart():
    group = FrontClass(SUMS, teams=2, camera=False)
    reveal(group)
    group.act_for(1, MarkTeam(right=True))
    group.join("Late")
    after = FrontClass(history=group.log)
    after.control("resume")
    assert marks(after) == ["unmarked", "right"]
    after.control("skip")
    assert after.replays() == [Replay.SAME]
