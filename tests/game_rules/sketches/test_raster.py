import numpy as np
import pytest

from game_rules.sketches.raster import SIZE, rasterised
from game_rules.sketches.tracing import Drawings, traced

ACROSS, DOWN = np.array([[0.0, 0], [10, 0]]), np.array([[0.0, 0], [0, 10]])
CORNER = [ACROSS, DOWN]
RIGHTWARDS, DOWNWARDS, LATENESS, ENDS = 4, 5, 6, 7


def pictures(*drawings, share=1):
    return rasterised(traced(Drawings.of(drawings), share))


@pytest.mark.parametrize(("channel", "end"), list(enumerate([(1, 0), (1, 1), (0, 1), (-1, 1)])))
def test_a_line_shows_in_the_channel_of_its_slant(channel, end):
    ink = pictures([np.array([(0, 0), end])])[0].sum(axis=(0, 1))[:4]
    np.testing.assert_allclose(ink, np.eye(4)[channel] * 28 * np.hypot(*end), atol=1e-3)


def test_drawing_backwards_changes_only_direction_and_order():
    forwards, backwards = pictures([ACROSS], [ACROSS[::-1]])
    assert forwards[..., RIGHTWARDS].sum() == pytest.approx(28)
    assert backwards[..., RIGHTWARDS].sum() == pytest.approx(-28)
    assert forwards[:, 5, LATENESS].sum() < 0 < backwards[:, 5, LATENESS].sum()
    np.testing.assert_allclose(forwards[..., :4], backwards[..., :4], atol=0.1)


def test_a_lifted_pen_leaves_no_ink_and_a_dot_is_seen():
    [picture] = pictures([*CORNER, np.array([[10.0, 10]])])
    assert picture[-4:, -4:, ENDS].sum() == pytest.approx(2)
    assert not picture[4 : SIZE - 4, 4:].any()


@pytest.mark.parametrize("scale", [1e-30, 1, 1e12])
def test_units_place_and_density_make_no_difference(scale):
    dense = [(np.linspace(*stroke, 500) + 70) * scale for stroke in CORNER]
    np.testing.assert_allclose(pictures(dense), pictures(CORNER), atol=1e-3)


def test_a_drawing_looks_the_same_alone_and_chosen_from_a_batch():
    batch = Drawings.of([[DOWN], [ACROSS[:1]], CORNER, [ACROSS * 1e6]]).chosen(np.array([3, 1, 2]))
    np.testing.assert_allclose(rasterised(traced(batch))[2], pictures(CORNER)[0], atol=1e-4)


def test_a_share_stops_the_pen_early():
    assert pictures(CORNER, share=0.55)[..., DOWNWARDS].any()
    assert not pictures(CORNER, share=0.45)[..., DOWNWARDS].any()
