"""The published rules of thumb, kept exact as the baseline that the recogniser is measured against.

All take MediaPipe's image landmarks as they come, with y as a fraction of the height.
"""

import numpy as np
from numpy.typing import NDArray

from game_rules.hands.landmarks import (
    FINGERS,
    INDEX_KNUCKLE,
    INDEX_TIP,
    LITTLE_KNUCKLE,
    THUMB_JOINT,
    THUMB_TIP,
    Points,
)
from game_rules.hands.reading import Move

PINCH_BELOW = 0.35
NARROWEST_PALM = 0.001
OPEN_FROM = 0.8
CURLED_BELOW = 0.65


def pinch_ratio(hand: Points) -> float:
    """The gap between thumb and index tips, in palm widths."""
    flat = hand[:, :2]
    gap = np.linalg.norm(flat[THUMB_TIP] - flat[INDEX_TIP])
    palm_width = np.linalg.norm(flat[INDEX_KNUCKLE] - flat[LITTLE_KNUCKLE])
    return float(gap) / max(float(palm_width), NARROWEST_PALM)


def is_pinch(hand: Points) -> bool:
    return pinch_ratio(hand) < PINCH_BELOW


def straightness(fingers: Points) -> NDArray[np.float32]:
    """Base-to-tip distance over length, for fingers shaped (..., 4, 3); 0 for no length."""
    reach = np.linalg.norm(fingers[..., -1, :] - fingers[..., 0, :], axis=-1)
    length = np.linalg.norm(np.diff(fingers, axis=-2), axis=-1).sum(axis=-1)
    return np.asarray(reach / np.where(length > 0, length, 1), dtype=np.float32)


def move(hand: Points) -> Move | None:
    """The move whose fingers are all plainly open or curled, if there is one."""
    straight = straightness(hand[FINGERS[1:]])
    is_open, is_curled = straight >= OPEN_FROM, straight < CURLED_BELOW
    if is_curled.all():
        return "rock"
    if is_open.all():
        return "paper"
    if is_open[:2].all() and is_curled[2:].all():
        return "scissors"
    return None


def count(hand: Points) -> int:
    """Tips above their middle joints, and the thumb if its tip is outside its joint along x."""
    x, y = hand[:, 0], hand[:, 1]
    middle_joints, tips = FINGERS[1:, 1], FINGERS[1:, 3]
    outwards = x[INDEX_KNUCKLE] - x[LITTLE_KNUCKLE]
    thumb_is_out = (x[THUMB_TIP] - x[THUMB_JOINT]) * outwards > 0
    return int((y[tips] < y[middle_joints]).sum() + thumb_is_out)
