from itertools import product

import numpy as np
import pytest

from clients.simulated.hand import posed
from game_rules.hands.landmarks import WRIST
from game_rules.hands.reading import Reading
from game_rules.hands.recogniser import Recogniser


def read(raised: tuple[bool, ...], pinch: bool = False) -> Reading:
    return Recogniser.bundled().read(posed(raised, pinch)[None])[0]


def test_an_open_hand_stands_upright_on_the_origin() -> None:
    hand = posed([True] * 5)
    assert (hand.shape, hand.dtype) == ((21, 3), np.float32)
    assert not hand[WRIST].any()
    assert hand[:, 1].min() == pytest.approx(-0.25, abs=0.01)


@pytest.mark.parametrize("raised", list(product([False, True], repeat=5)))
def test_every_finger_combination_is_read_as_posed(raised: tuple[bool, ...]) -> None:
    reading = read(raised)
    assert tuple(finger > 0.5 for finger in reading.raised) == raised
    assert reading.count == sum(raised)
    assert reading.pinch < 0.3
    assert (reading.palm >= 0.6) == all(raised[1:])


@pytest.mark.parametrize("others", list(product([False, True], repeat=3)))
def test_a_pinch_is_read_whatever_the_other_fingers_do(others: tuple[bool, ...]) -> None:
    reading = read((False, False, *others), pinch=True)
    assert reading.pinch >= 0.5
    assert reading.palm < 0.6
