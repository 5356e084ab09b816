import pytest

from game_rules.hands.reading import UNSURE, Reading


@pytest.mark.parametrize(
    ("raised", "count"),
    [
        ((0, 0, 0, 0, 0), 0),
        ((0.9, 0.8, 0.1, 0, 0), 2),
        ((0.6, 1, 1, 1, 0.4), 4),
        ((0.52, 1, 1, 0, 0), None),
    ],
)
def test_count(raised: tuple[float, ...], count: int | None) -> None:
    assert Reading(raised, pinch=0).count == count


@pytest.mark.parametrize("thumb", [0, 0.5, 1])
@pytest.mark.parametrize(
    ("fingers", "move"),
    [
        pytest.param((0, 0, 0, 0), "rock", id="rock"),
        pytest.param((1, 1, 1, 1), "paper", id="paper"),
        pytest.param((1, 1, 0, 0), "scissors", id="scissors"),
        pytest.param((0.6, 0.1, 0, 0), "rock", id="a loose index"),
        pytest.param((0, 0, 0, 1), "rock", id="a stray little finger"),
        pytest.param((1, 1, 0.7, 0.1), "scissors", id="a loose ring finger"),
        pytest.param((1, 0, 0, 0), None, id="pointing"),
        pytest.param((1, 1, 1, 0), None, id="three fingers"),
        pytest.param((1, 0, 0, 1), None, id="horns"),
    ],
)
def test_the_move_is_the_nearest_whatever_the_thumb_does(
    thumb: float, fingers: tuple[float, ...], move: str | None
) -> None:
    assert Reading((thumb, *fingers), pinch=0).move == move


def test_an_open_palm_has_four_fingers_up_and_no_pinch() -> None:
    assert Reading((0, 1, 1, 1, 0.9), pinch=0).palm >= 0.6
    assert Reading((1, 1, 1, 1, 0), pinch=0).palm < 0.6
    assert Reading((1, 1, 1, 1, 1), pinch=0.5).palm < 0.6


def test_an_unsure_reading_shows_nothing() -> None:
    assert (UNSURE.count, UNSURE.move, UNSURE.pinch) == (None, None, 0)
    assert UNSURE.palm < 0.6


def test_a_pinch_that_looks_like_a_fist_has_to_be_surer():
    assert Reading((0, 0, 1, 1, 1), pinch=0.6).is_pinch
    assert not Reading((0, 0, 0, 0, 0), pinch=0.8).is_pinch
    assert Reading((0, 0, 0, 0, 0), pinch=0.9).is_pinch
