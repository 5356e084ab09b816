import numpy as np
import pytest

from clients.simulated.hand import posed
from game_rules.hands import classic
from game_rules.hands.landmarks import INDEX_KNUCKLE, INDEX_TIP, LITTLE_KNUCKLE, THUMB_TIP


def test_pinch_ratio_of_the_worked_example() -> None:
    hand = np.zeros((21, 3), dtype=np.float32)
    points = [THUMB_TIP, INDEX_TIP, INDEX_KNUCKLE, LITTLE_KNUCKLE]
    hand[points, :2] = [(0.67, 0.36), (0.70, 0.40), (0.55, 0.60), (0.75, 0.60)]
    hand[THUMB_TIP, 2] = 1  # Depth plays no part.
    assert classic.pinch_ratio(hand) == pytest.approx(0.25, abs=1e-6)
    assert classic.is_pinch(hand)


def test_pinch_ratio_has_a_floor_under_the_palm_width() -> None:
    hand = np.zeros((21, 3), dtype=np.float32)
    hand[THUMB_TIP, 0] = 0.002
    assert classic.pinch_ratio(hand) == pytest.approx(2)


def test_straightness_of_the_worked_example() -> None:
    finger = np.array([(0, 0, 0), (0, 1, 0), (1, 1, 0), (2, 1, 0)], dtype=np.float32)
    assert classic.straightness(finger) == pytest.approx(0.745356, abs=1e-6)


def test_a_finger_of_no_length_has_no_straightness() -> None:
    assert classic.straightness(np.ones((4, 3), dtype=np.float32)) == 0


@pytest.mark.parametrize(
    ("fingers", "move"),
    [("00000", "rock"), ("11111", "paper"), ("01100", "scissors"), ("01000", None)],
)
def test_move(fingers: str, move: str | None) -> None:
    assert classic.move(posed([finger == "1" for finger in fingers])) == move


def test_count_is_right_on_either_upright_hand_and_wrong_upside_down() -> None:
    three = posed([True, True, True, False, False])
    assert classic.count(three) == classic.count(three * np.float32([-1, 1, 1])) == 3
    assert classic.count(posed([True] * 5) * np.float32([1, -1, 1])) == 1
