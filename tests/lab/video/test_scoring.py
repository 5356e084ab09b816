import pytest

from lab.video.geometry import Box, Size
from lab.video.scoring import score


def test_the_four_measures_are_kept_apart():
    labels = {**dict.fromkeys(range(4), Box(100, 100)), 4: None, 5: None}
    positions = {0: Box(103, 104), 1: Box(110, 100), 2: Box(100, 85), 4: Box(1, 1), 9: Box(1, 1)}
    result = score(positions, labels, Size(800, 600))
    assert result.centre_error == pytest.approx(0.01)
    assert (result.misses, result.false_detections, result.coverage) == (1, 1, 4 / 6)


def test_a_tracker_that_finds_nothing_has_no_error_rather_than_a_perfect_one():
    result = score({}, {0: Box(1, 1)}, Size(800, 600))
    assert (result.centre_error, result.misses, result.coverage) == (None, 1, 0)
    assert "none" in str(result)


def test_intersection_over_union():
    assert Box(0, 0, 100, 100).iou(Box(50, 0, 100, 100)) == pytest.approx(1 / 3)
    assert Box(0, 0, 10, 10).iou(Box(20, 20, 10, 10)) == 0
