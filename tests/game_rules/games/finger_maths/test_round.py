import numpy as np
import pytest

from clients.games.finger_maths.simulated_pupil import hands_showing, solve
from clients.simulated.hand import camera_frame
from game_rules.attendance import AWAY_WAIT_MS
from game_rules.games.finger_maths.actions import Answer, Enter, PickOperation
from game_rules.games.finger_maths.settings import FEEDBACK_MS, READY_MS, FingerMathsSettings
from game_rules.protocol.commands import Excuse, Leave, PutBack, Remove, UndoCorrection, Use, Void
from game_rules.protocol.game_types import Practise
from game_rules.room.replay import Replay
from game_rules.round import SCREEN
from lab.hands.poses import read_data_folder, square_hands
from tests.support.rooms import Class, refused


class MathsClass(Class):
    def __init__(self, pupils=2, history=None, **settings):
        super().__init__(pupils, teams=None if history else 1, history=history)
        if pupils:
            self.begin(FingerMathsSettings(**settings))
            self.wait(READY_MS)

    def right(self, seat=1):
        return solve(self.view(seat).stage.problem.terms)

    def wrong(self, by=1):
        return (self.right() + by) % 11

    def tap(self, seat, number):
        self.act(seat, Answer(problem=self.view(seat).stage.problem.number, number=number))

    def hold(self, count, ms, **how):
        """Seat 1 shows a count, or no hand for None."""
        self.hold_hands([] if count is None else hands_showing(count, **how), ms)

    def hold_hands(self, hands, ms):
        for _ in range(ms // 50):
            self.wait(50)
            self.show(1, camera_frame(hands, self.now))

    def excuse(self, seat, *, excused=True):
        self.teacher(Excuse(seat=seat, excused=excused))

    @property
    def tries(self):
        return self.view(1).stage.mine.tries

    @property
    def cue(self):
        (signal,) = self.room.views().feeds(self.viewer(1))
        return signal.snapshot()

    @property
    def counting(self):
        return self.cue.state, self.cue.count


@pytest.mark.parametrize("thumb_first", [False, True])
@pytest.mark.parametrize("count", range(11))
def test_every_count_locks_when_its_ring_is_full_and_not_before(count, thumb_first):
    group, hold_ms = MathsClass(), 2000 if count == 5 else 700
    group.hold(count, hold_ms, thumb_first=thumb_first)
    assert group.cue.hold_ms == hold_ms
    assert (group.tries, group.counting) == ([], ("holding", count))
    group.hold(count, 50, thumb_first=thumb_first)
    assert group.tries == [count]


def test_no_hand_is_not_zero_and_passing_counts_do_not_answer():
    group = MathsClass()
    group.hold(None, 2000)
    for count in (0, 1, 2, 3):
        group.hold(count, 600)
    assert group.tries == []


def test_a_blink_of_the_tracker_does_not_restart_the_hold():
    group = MathsClass()
    for count, ms in ((4, 400), (None, 100), (4, 250)):
        group.hold(count, ms)
    assert group.tries == [4]


def test_two_frames_either_side_of_a_silence_are_not_a_hold():
    group = MathsClass()
    group.hold(4, 50)
    group.wait(3000)
    group.hold(4, 50)
    assert group.tries == []


def test_a_hand_still_up_from_the_last_problem_answers_only_after_it_drops():
    group = MathsClass(1, up_to=5)
    last = group.right()
    group.hold(last, 750)
    group.control("skip")
    assert group.right() != last
    for count, ms in ((None, 100), (last, 2000), (None, 100), (last, 2000)):
        group.hold(count, ms)
    assert (group.tries, group.counting) == ([], ("spent", last))
    group.hold(None, 300)
    group.hold(last, 750)
    assert group.tries == [last]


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


def test_it_needs_a_player():
    with refused("nobody_here"):
        Class().begin(FingerMathsSettings())


def test_the_calculator_captures_two_numbers_and_starts_again():
    group = MathsClass(0)
    group.join("Sam")
    group.send(1, Use(tool=Practise(on=True, activity="calculator")))
    for count, ms in ((3, 2000), (8, 750)):
        group.hold(count, ms)
    assert (group.view(1).stage.numbers, group.view(1).stage.result) == ([3, 8], 11)
    group.send(1, Use(tool=PickOperation(operation="subtract")))
    assert (group.view(1).stage.numbers, group.view(1).stage.result) == ([3, 8], None)
    for number in (8, 3):
        group.send(1, Use(tool=Enter(number=number)))
    assert group.view(1).stage.result == 5
    group.send(1, Use(tool=Enter(number=0)))
    assert (group.view(1).stage.numbers, group.view(1).stage.result) == ([0], None)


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


def test_at_their_own_pace_a_hand_raised_between_problems_does_not_answer_the_next():
    group = MathsClass(1, own_pace=True)
    raised = group.wrong()
    group.tap(1, group.right())
    group.hold(raised, FEEDBACK_MS + 2000)
    assert (group.view(1).stage.problem.number, group.tries) == (2, [])


def test_an_answer_sent_again_is_logged_once():
    group = MathsClass()
    group.tap(1, wrong := group.wrong())
    logged = len(group.log)
    group.tap(1, wrong)
    assert len(group.log) == logged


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


@pytest.mark.parametrize(("up_to", "hold_ms"), [(5, 700), (10, 2000)])
def test_the_wait_for_an_open_hand_depends_on_the_settings_and_not_the_answer(up_to, hold_ms):
    group = MathsClass(kinds=["bond_10"], up_to=up_to)
    for _ in range(8):
        group.hold(None, 600)
        group.hold(5, 50)
        assert (group.cue.hold_ms, group.view(1).stage.up_to) == (hold_ms, up_to)
        group.control("skip")
        group.control("skip")


def raise_eight_slowly(group, five, fist, three):
    """An open hand, then a fist that comes up beside it, and only then three fingers."""
    group.hold_hands([five], 1800)
    for lower in np.linspace(0.3, 0, 25):
        group.hold_hands([five, fist + np.float32((0, lower, 0))], 100)
    group.hold_hands([five, fist], 1000)
    group.hold_hands([five, three], 750)


def test_an_open_hand_on_the_way_to_eight_does_not_lock_as_five():
    group, (five, three) = MathsClass(), hands_showing(8)
    raise_eight_slowly(group, five, hands_showing(0)[0], three)
    assert group.tries == [8]


def test_real_hands_on_the_way_to_eight_do_not_lock_as_five(real_data):
    poses = [pose for pose in read_data_folder(real_data) if pose.image]
    five = next(pose for pose in poses if pose.count == 5)
    fist = next(pose for pose in poses if pose.count == 0)
    three = next(pose for pose in poses if pose.count == 3)
    hands = square_hands([five, fist, three])
    wrists = np.float32([[(0.3, 0.4, 0)], [(0.7, 0.4, 0)], [(0.7, 0.4, 0)]])
    hands -= hands[:, :1]
    hands *= 0.12 / np.linalg.norm(hands[:, [9]], axis=-1, keepdims=True)  # One pupil's, in size.
    group = MathsClass()
    raise_eight_slowly(group, *(hands + wrists))
    assert group.tries == [8]


def test_a_second_hand_starts_the_ring_again_once_however_it_flickers():
    group, (three,), (fist,) = MathsClass(), hands_showing(3), hands_showing(0)
    fist = fist + (hands_showing(10)[1][0] - fist[0])
    group.hold_hands([three], 600)
    began_ms = group.cue.since_ms
    for _ in range(7):
        group.hold_hands([three, fist], 50)
        group.hold_hands([three], 50)
    assert (group.tries, group.cue.since_ms) == ([], began_ms + 600)
    group.hold_hands([three, fist], 50)
    assert group.tries == [3]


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


def test_joining_and_trying_nothing_costs_the_team_nothing():
    group = MathsClass(own_pace=True, rounds=1)
    group.send(group.join("Passer-by"), Leave())
    group.drop(group.join("Another"))
    for seat in (1, 2):
        group.tap(seat, group.right(seat))
    group.control("end_game")
    assert group.result.team_points == {0: 100}
