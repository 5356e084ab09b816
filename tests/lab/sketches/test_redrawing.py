import numpy as np
import pytest

from lab.sketches.redrawing import in_the_air, unfinished

RUNGS = [np.array([[0.0, y], [10, y]]) for y in range(4)]


def test_an_unfinished_drawing_stops_part_way_along_a_stroke():
    assert np.array(unfinished(RUNGS, 0.375)).tolist() == [[[0, 0], [10, 0]], [[0, 1], [5, 1]]]


def test_strokes_in_the_air_are_dense_shaky_and_sometimes_joined():
    rng = np.random.default_rng(0)
    [line] = in_the_air(RUNGS[:1], rng)
    assert len(line) > 30
    assert 0.01 < np.ptp(line[:, 1]) / np.ptp(line[:, 0]) < 0.25
    assert len(in_the_air(RUNGS * 50, rng)) == pytest.approx(170, abs=15)
