"""Reads a room's hands in one batch."""

from typing import Self

import numpy as np

from game_rules.hands import classic
from game_rules.hands.landmarks import (
    FINGERS,
    INDEX_TIP,
    MIDDLE_KNUCKLE,
    THUMB_TIP,
    WRIST,
    Points,
)
from game_rules.hands.reading import UNSURE, Reading


class Recogniser:
    version = "geometry"

    @classmethod
    def bundled(cls) -> Self:
        return cls()

    def read(self, hands: Points) -> list[Reading]:
        """One reading for each hand of an (n, 21, 3) batch in square units."""
        with np.errstate(all="ignore"):
            return [_read(hand) for hand in hands]


def _read(hand: Points) -> Reading:
    palm = np.linalg.norm(hand[MIDDLE_KNUCKLE] - hand[WRIST])
    hand = hand / palm
    if not np.isfinite(hand).all():
        return UNSURE
    raised = 0.5 + 4 * (classic.straightness(hand[FINGERS]) - 0.85)
    raised[0] = 0.5 + 3 * (np.linalg.norm(hand[THUMB_TIP] - hand[MIDDLE_KNUCKLE]) - 0.7)
    closed = 0.5 + 4 * (0.25 - np.linalg.norm(hand[THUMB_TIP] - hand[INDEX_TIP]))
    # In a fist the tips touch too, but against the palm.
    held_out = 0.5 + 5 * (np.linalg.norm(hand[INDEX_TIP] - hand[WRIST]) - 0.95)
    return Reading(tuple(raised.clip(0, 1).tolist()), float(np.clip(min(closed, held_out), 0, 1)))
