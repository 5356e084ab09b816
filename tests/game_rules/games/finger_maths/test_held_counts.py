import numpy as np
import pytest

from clients.games.finger_maths.simulated_pupil import hands_showing
from lab.hands.poses import read_data_folder, square_hands
from tests.support.maths import MathsClass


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
