"""Jointed hands in random poses, for what the recordings lack.

They supply thumbs in every natural place, loosely folded fingers, pinches with the other fingers
curled, and pinches that have not quite closed. Lengths are in palms and angles in degrees.
"""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from game_rules.hands.landmarks import FINGERS, INDEX_TIP, LANDMARKS, THUMB
from game_rules.hands.recogniser import PINCH
from lab.hands.examples import (
    FIST_LEAD,
    OPEN_GAP,
    SPREAD_BESIDE_FINGERS,
    SPREAD_BESIDE_FIST,
    UNKNOWN,
    Array,
    Examples,
    index_lead,
    length,
    pinch_gap,
    unit,
    unit_across,
)

type Flags = NDArray[np.bool_]

# Proportions follow MediaPipe's landmarks of open hands rather than a skeleton's.
_KNUCKLES = np.array([(0.35, 1.02, 0), (0.11, 1.04, 0), (-0.12, 0.98, 0), (-0.34, 0.86, 0)])
_BONES = np.array([(0.43, 0.27, 0.22), (0.47, 0.3, 0.24), (0.44, 0.28, 0.23), (0.34, 0.22, 0.2)])
_FAN = np.array([14, 2, -7, -22])
_THUMB_BASE = np.array([0.31, 0.19, 0.14])
_THUMB_LENGTH = 1.08

_PINCHING_SHARE = 0.3
_FIST_SHARE = 0.15
_STUB_SHARE = 0.12
_CLOSED_GAP = 0.3


def synthetic(count: int, rng: Generator) -> Examples:
    raised = rng.random((count, len(FINGERS))) < 0.5
    raised[rng.random(count) < _FIST_SHARE, 1:] = False
    pinching = rng.random(count) < _PINCHING_SHARE
    raised[pinching, :2] = False

    hands = np.zeros((count, LANDMARKS, 3))
    hands[:, FINGERS[1:]] = _fingers(raised[:, 1:], pinching, rng)
    hands[:, THUMB] = _thumb(hands, raised, pinching, rng)
    return Examples(hands, _targets(hands, raised, pinching))


def _targets(hands: Array, raised: Flags, pinching: Flags) -> Array:
    gap = pinch_gap(hands)
    like_a_fist = ~raised[:, 2] & (index_lead(hands) < FIST_LEAD)
    closed = pinching & ~like_a_fist & (gap < _CLOSED_GAP)
    pinch = np.select([closed, (like_a_fist & ~pinching) | (gap > OPEN_GAP)], [1, 0], UNKNOWN)
    targets = np.column_stack([raised, pinch])
    # In a pinch that is still open, the thumb and index are neither up nor down.
    targets[pinching & (targets[:, PINCH] != 1), :2] = UNKNOWN
    return targets


def _fingers(raised: Flags, pinching: Flags, rng: Generator) -> Array:
    """(n, 4, 4, 3): the landmarks of the four fingers."""
    count = len(raised)
    bends = _bends(raised, pinching, rng)
    bones = _BONES * rng.uniform(0.8, 1.15, (count, 1, 1)) * rng.normal(1, 0.07, (count, 4, 3))

    # MediaPipe often draws a folded finger that it cannot see as a short, nearly straight stub.
    stubs = ~raised & (rng.random((count, 4)) < _STUB_SHARE)
    stubs[pinching, 0] = False
    bones[stubs] *= rng.uniform(0.25, 0.55, (stubs.sum(), 1))
    bends[stubs] *= rng.uniform(0, 0.7, (stubs.sum(), 1))

    fan = _FAN * rng.uniform(-0.3, 1.5, (count, 1)) + rng.normal(0, 5, (count, 4))
    knuckles = _KNUCKLES + rng.normal(0, 0.02, (count, 4, 3))
    knuckles[..., 0] *= rng.uniform(0.8, 1.25, (count, 1))
    steps = _direction(fan[..., None], bends.cumsum(axis=-1)) * bones[..., None]
    return np.concatenate([knuckles[:, :, None], steps], axis=2).cumsum(axis=2)


def _bends(raised: Flags, pinching: Flags, rng: Generator) -> Array:
    """(n, 4, 3): the angle at each finger's knuckle, middle joint and end joint."""
    count = len(raised)

    def between(low: float, high: float) -> Array:
        """Partly shared by a hand's four fingers, as tendons make them move together."""
        shared, own = rng.uniform(low, high, (count, 1)), rng.uniform(low, high, (count, 4))
        return 0.6 * shared + 0.4 * own

    straight = np.stack([between(-20, 45), between(-8, 28), between(-8, 20)], axis=-1)
    knuckle = between(5, 105)
    middle = np.maximum(between(50, 135), 105 - knuckle)
    folded = np.stack([knuckle, middle, between(5, 80)], axis=-1)
    bends = np.where(raised[..., None], straight, folded)

    knuckle = rng.uniform(25, 70, count)
    middle = rng.uniform(70, 135, count) - knuckle
    bends[pinching, 0] = np.column_stack([knuckle, middle, rng.uniform(0, 50, count)])[pinching]
    return bends


def _thumb(hands: Array, raised: Flags, pinching: Flags, rng: Generator) -> Array:
    """(n, 4, 3): the landmarks of a thumb that suits the fingers already on `hands`."""
    count = len(hands)
    base = _THUMB_BASE + rng.normal(0, (0.05, 0.04, 0.07), (count, 3))
    reach = _THUMB_LENGTH * rng.uniform(0.85, 1.15, (count, 1))
    held_out = base + reach * _thumb_out(raised, rng)
    tip = np.where(raised[:, :1], held_out, _thumb_tucked(hands, raised, rng))
    tip[pinching] = _near_index_tip(hands[pinching], rng)

    bulge = rng.normal((1, 0, 0), 0.4, (count, 3))
    # A raised thumb may also bend backwards, as a hitch-hiker's does.
    bulge[raised[:, 0] & (rng.random(count) < 0.6)] *= -1
    return _arch(base, tip, reach, bulge)


def _near_index_tip(hands: Array, rng: Generator) -> Array:
    """Touching the index tip, or else drawn back from it as a pinch opens."""
    count = len(hands)
    touching = rng.random(count) < 0.6
    gap = np.where(touching, rng.uniform(0, _CLOSED_GAP, count), rng.uniform(0.4, 0.8, count))
    scatter = np.where(touching, 1, 0.4)[:, None] * rng.normal(size=(count, 3))
    return np.asarray(hands[:, INDEX_TIP] + gap[:, None] * unit(scatter + np.array([0.4, -1, 0])))


def _thumb_out(raised: Flags, rng: Generator) -> Array:
    """From a raised thumb's base to its tip, in thumb lengths."""
    count, hand_is_open = len(raised), raised[:, 1:].all(axis=1)
    least = np.where(hand_is_open, SPREAD_BESIDE_FINGERS, SPREAD_BESIDE_FIST)
    direction = _direction(rng.uniform(least, 90), rng.uniform(-10, 35, count))
    return direction * rng.uniform(0.93, 1, (count, 1))


def _thumb_tucked(hands: Array, raised: Flags, rng: Generator) -> Array:
    """Where a lowered thumb's tip rests: on or beside a folded finger, or else over the palm."""
    count = len(hands)
    rows, finger = np.arange(count), rng.choice([1, 1, 1, 2, 2, 3, 4], count)
    start, end = hands[rows, FINGERS[finger, 1]], hands[rows, FINGERS[finger, 2]]
    on_finger = start + rng.uniform(-0.2, 1.8, (count, 1)) * (end - start)
    on_finger += rng.uniform((0, -0.15, -0.2), (0.22, 0.1, 0.12), (count, 3))
    over_palm = rng.uniform((-0.35, 0.65, 0.05), (0.4, 1.15, 0.5), (count, 3))
    rests_on_finger = ~raised[rows, finger] & (rng.random(count) < 0.75)
    return np.where(rests_on_finger[:, None], on_finger, over_palm)


def _arch(base: Array, tip: Array, reach: Array, bulge: Array) -> Array:
    """Three bones of total length `reach` from the base to the tip, bowed towards `bulge`."""
    chord = tip - base
    # Three equal bones that turn by the same angle at both joints span (1 + 2 cos) / 3.
    cos = np.clip((3 * length(chord)[:, None] / reach - 1) / 2, 0, 0.99)
    rise = unit_across(bulge, unit(chord)) * reach / 3 * np.sqrt(1 - cos**2)
    run = chord * cos / (1 + 2 * cos)
    # A thumb's first bone is its longest, and its last the shortest.
    return np.stack([base, base + 1.2 * run + rise, tip + 0.85 * (rise - run), tip], axis=1)


def _direction(spread: Array, lift: Array) -> Array:
    """Unit vectors turned from straight up: towards the thumb's side, then out of the palm."""
    spread, lift = np.radians(spread), np.radians(lift)
    return np.stack(
        [np.sin(spread) * np.cos(lift), np.cos(spread) * np.cos(lift), np.sin(lift)], -1
    )
