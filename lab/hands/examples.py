"""Training examples: hands in the palm's own frame, with what is known about each."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game_rules.hands.landmarks import (
    FINGERS,
    INDEX_KNUCKLE,
    INDEX_TIP,
    LITTLE_KNUCKLE,
    MIDDLE_TIP,
    THUMB_BASE,
    THUMB_TIP,
    WRIST,
)

type Array = NDArray[np.floating]

UNKNOWN = np.nan

# Beyond this many palms between the thumb and index tips, a hand is plainly not pinching.
OPEN_GAP = 0.45

# An index that leads a curled middle finger by less than this many palms is part of a fist.
FIST_LEAD = 0.15

# A thumb lying along the hand counts beside open fingers, but not beside a fist. These are the
# spreads in degrees from which it counts in each case.
SPREAD_BESIDE_FINGERS, SPREAD_BESIDE_FIST = 12, 28


class Examples(NamedTuple):
    hands: Array
    """(n, 21, 3) in palms from the wrist: x to the thumb's side, y up, z out of the palm."""

    targets: Array
    """(n, 6), as the network's outputs: 1, 0 or UNKNOWN."""


def joined(parts: Iterable[Examples]) -> Examples:
    return Examples(*map(np.concatenate, zip(*parts, strict=True)))


def length(vectors: Array) -> Array:
    return np.asarray(np.linalg.norm(vectors, axis=-1))


def unit(vectors: Array) -> Array:
    return vectors / length(vectors)[..., None]


def unit_across(vectors: Array, axis: Array) -> Array:
    """The direction of `vectors` at right angles to the unit vectors `axis`."""
    return unit(vectors - axis * (vectors * axis).sum(axis=-1, keepdims=True))


def pinch_gap(hands: Array) -> Array:
    return length(hands[:, THUMB_TIP] - hands[:, INDEX_TIP])


def index_lead(hands: Array) -> Array:
    """How much further the index tip is from the wrist than the middle tip is.

    With the other fingers curled, this is what sets a pinch apart from a fist.
    """
    return length(hands[:, INDEX_TIP]) - length(hands[:, MIDDLE_TIP])


def thumb_spread(hands: Array) -> Array:
    """The thumb's angle from the fingers in degrees; negative once it crosses the palm."""
    x, y, _ = (hands[:, THUMB_TIP] - hands[:, THUMB_BASE]).T
    return np.asarray(np.degrees(np.arctan2(x, y)))


def in_palm_frame(hands: Array) -> Array:
    """Left and right hands alike, seen from anywhere, brought to one place, size and direction."""
    hands = hands - hands[:, [WRIST]]
    knuckles = hands[:, FINGERS[1:, 0]]
    up = unit(knuckles.mean(axis=1))
    across = unit_across(hands[:, INDEX_KNUCKLE] - hands[:, LITTLE_KNUCKLE], up)
    axes = np.stack([across, up, np.cross(across, up)], axis=-1)
    hands = np.asarray(hands @ axes / length(knuckles).mean(axis=1)[:, None, None])
    # Fingers bend only towards the palm, which tells its side from the back.
    hands[hands[..., 2].sum(axis=1) < 0, :, 2] *= -1
    return hands
