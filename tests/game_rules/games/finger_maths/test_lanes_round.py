import pytest

from clients.games.finger_maths.simulated_pupil import solve
from game_rules.attendance import AWAY_WAIT_MS
from game_rules.games.finger_maths.actions import Answer, MarkTeam
from game_rules.games.finger_maths.lane_counter import DOWN_MS, LANE_HOLD_MS
from game_rules.games.finger_maths.settings import READY_MS, FingerMathsSettings
from game_rules.protocol.commands import Excuse
from game_rules.room.replay import Replay
from game_rules.round import SCREEN, TEACHER
from tests.support.front import FrontClass
from tests.support.rooms import refused

LOCKS_MS = LANE_HOLD_MS + 200
DROPS_MS = DOWN_MS + 200


class LanesClass(FrontClass):
    def __init__(self, teams=2, **settings):
        super().__init__(FingerMathsSettings(**settings), teams=teams)

    def open_problem(self):
        self.control("resume")
        self.hold_up(*[None] * len(self.lanes), ms=READY_MS)

    @property
    def right(self):
        """From the plan, which the wall cannot yet see."""
        text = self.prompt.removeprefix("show ")
        return solve(text.split())

    @property
    def answers(self):
        return [(lane.state, lane.number) for lane in self.view(SCREEN).stage.lanes]

    @property
    def holds(self):
        (feed,) = self.room.views().feeds(SCREEN)
        return [lane.state for lane in feed.snapshot().lanes]

    def all_that_is_sent(self):
        views = self.room.views()
        return [
            (views.view(who), [feed.snapshot() for feed in views.feeds(who)])
            for who in (SCREEN, TEACHER, self.viewer(self.lanes[0].seat))
        ]


def test_six_lanes_answer_at_once_and_are_shown_when_the_last_has_locked():
    group = LanesClass(teams=6, up_to=5)
    group.open_problem()
    group.hold_up(0, 1, 2, 3, 4, None, ms=500)
    assert group.holds == ["holding"] * 5 + ["no_hand"]
    group.hold_up(0, 1, 2, 3, 4, None, ms=LOCKS_MS)
    assert group.answers == [("locked", None)] * 5 + [("trying", None)]
    assert group.view(SCREEN).stage.problem.answer is None
    group.hold_up(5, 5, 5, 5, 5, 5, ms=LOCKS_MS)
    assert group.answers == [("right" if n == group.right else "wrong", n) for n in range(6)]
    assert group.view(SCREEN).stage.problem.answer == group.right
    assert group.result.team_points == {n: 100 * (n == group.right) for n in range(6)}
    assert group.replays() == [Replay.SAME]


def test_whatever_a_lane_shows_the_pages_are_sent_the_same_until_the_end():
    def sent_while_showing(count):
        group, sent = LanesClass(speed_points=True), []
        group.open_problem()
        for _ in range(LOCKS_MS // 200):
            group.hold_up(count, None, ms=200)
            sent.append(group.all_that_is_sent())
        assert group.answers[0] == ("locked", None)
        return sent

    first, *others = map(sent_while_showing, range(11))
    assert all(each == first for each in others)


def test_a_lane_has_one_try_and_time_can_run_out():
    group = LanesClass(problem_seconds=10)
    group.open_problem()
    wrong = (group.right + 1) % 11
    group.hold_up(wrong, None, ms=LOCKS_MS)
    group.act_for(0, Answer(number=group.right))
    group.hold_up(group.right, None, ms=10_000 - LOCKS_MS)
    assert group.answers == [("wrong", wrong), ("no_answer", None)]
    assert (group.result.reason, group.result.team_points) == ("time_up", {0: 0, 1: 0})


@pytest.mark.parametrize("round_number", [1, 2])
def test_the_hand_raised_to_be_called_up_counts_only_after_it_has_gone_down(round_number):
    group = LanesClass(problem_seconds=60)
    for _ in range(2 * (round_number - 1)):
        group.control("skip")
    right = group.right
    group.hold_up(right, right, ms=1_000)
    assert group.view(TEACHER).scene.pause == "calling_up"
    assert group.view(TEACHER).stage.problem is group.view(SCREEN).stage.problem is None
    group.hold_up(right, right, ms=1_000 + READY_MS + LOCKS_MS)
    group.hold_up(None, (right + 1) % 11, ms=DOWN_MS - 200)
    group.hold_up(right, (right + 1) % 11, ms=LOCKS_MS)
    assert (group.holds, group.answers) == (["spent"] * 2, [("trying", None)] * 2)
    group.hold_up(None, None, ms=DROPS_MS)
    group.hold_up(right, right, ms=LOCKS_MS)
    assert group.answers == [("right", right)] * 2


def test_a_hand_that_comes_back_up_before_the_problem_is_no_answer():
    group = LanesClass()
    group.control("resume")
    group.hold_up(None, None, ms=READY_MS - 500)
    group.hold_up(3, None, ms=500 + LOCKS_MS)
    assert (group.holds, group.answers) == (["spent", "no_hand"], [("trying", None)] * 2)


def test_time_in_which_the_camera_sent_nothing_does_not_lower_a_hand():
    group = LanesClass()
    group.control("resume")
    group.hold_up(None, None, ms=50)
    group.wait(READY_MS)
    group.hold_up(None, None, ms=100)
    group.hold_up(3, 3, ms=LOCKS_MS)
    assert group.answers == [("trying", None)] * 2


def test_the_teacher_can_enter_a_number_but_cannot_mark_a_lane():
    group = LanesClass()
    group.open_problem()
    with refused("not_allowed"):
        group.act_for(0, MarkTeam(right=True))
    group.act_for(0, Answer(number=group.right))
    group.teacher(Excuse(seat=group.lanes[1].seat, excused=True))
    group.wait(AWAY_WAIT_MS)
    assert group.answers == [("right", group.right), ("excused", None)]
