import pytest

from lab.video.geometry import Box, FoundBy, Position, Size
from lab.video.timeline import filled, fitted, retimed, sample_frames, smoothed


def at(x, y=0):
    return Position(Box.around(x, y, 10, 10), FoundBy.DETECTOR)


def steady(frames, fps):
    return [frame / fps for frame in range(frames)]


def test_samples_are_at_10_hz_and_the_last_frame():
    assert sample_frames(steady(11, 30)) == [0, 3, 6, 9, 10]
    assert sample_frames(steady(4, 5)) == [0, 1, 2, 3]
    assert sample_frames([0, 0.02, 0.35, 0.36, 0.4]) == [0, 2, 4]


def test_smoothing_weighs_the_previous_position_and_a_miss_resets_it():
    looks = smoothed(dict(enumerate([at(100), at(160), at(220), None, at(300)])), 0.8)
    across = [position and position.box.centre[0] for position in looks.values()]
    assert across == pytest.approx([100, 112, 133.6, None, 300])


def test_a_frame_between_neighbours_is_interpolated():
    between = filled({0: at(100, 200), 2: at(160, 230)}, [1.0, 1.04, 1.1])[1]
    assert between.box.centre == pytest.approx((124, 212))
    assert between.source is FoundBy.INTERPOLATED


@pytest.mark.parametrize(("later_s", "bridged"), [(1.3, True), (1.31, False)])
def test_neighbours_are_at_most_three_tenths_of_a_second_apart(later_s, bridged):
    assert (1 in filled({0: at(0), 1: None, 2: at(9)}, [1.0, 1.15, later_s])) is bridged


def test_the_last_point_holds_for_under_101_ms_but_not_through_a_miss():
    track = filled({0: at(5)}, [0, 0.05, 0.1, 0.101])
    assert [position.source for position in track.values()] == ["detector", "held", "held"]
    assert track[2].box == track[0].box
    assert list(filled({0: at(5), 1: None}, [0, 0.05])) == [0]


def test_a_board_is_centred_in_a_clip_of_another_shape():
    corners = {0: Box(0, 0), 1: Box(800, 600)}
    assert fitted(corners, Size(800, 600), Size(1280, 720)) == {0: Box(160, 0), 1: Box(1120, 720)}


def test_rows_keep_their_times_and_their_gaps_at_another_frame_rate():
    rows = {row: Box(10 * row, 0) for row in (0, 1, 2, 4, 5, 6)}
    faster = {frame: box.left for frame, box in retimed(rows, 30, steady(10, 60)).items()}
    assert faster == pytest.approx({0: 0, 1: 5, 2: 10, 3: 15, 4: 20, 5: 20, 8: 40, 9: 45})
    # No frame at 15 fps falls on the missing row, yet the trail must break there.
    assert list(retimed(rows, 30, steady(4, 15))) == [0, 1, 3]
