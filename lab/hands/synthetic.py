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
    UNKNOWN,
    Array,
    Examples,
    index_lead,
    length,
    pinch_gap,
    unit,
    unit_across,
)

# Proportions follow MediaPipe's landmarks of open hands rather than a skeleton's.
_KNUCKLES = np.array([(0.35, 1.02, 0), (0.11, 1.04, 0), (-0.12, 0.98, 0), (-0.34, 0.86, 0)])
_BONES = np.array([(0.43, 0.27, 0.22), (0.47, 0.3, 0.24), (0.44, 0.28, 0.23), (0.34, 0.22, 0.2)])
_FAN = np.array([14, 2, -7, -22])
_THUMB_BASE = np.array([0.31, 0.19, 0.14])
_THUMB_LENGTH = 1.08

_PINCHING_SHARE = 0.3
_FIST_SHARE = 0.15
_STUB_SHARE = 0.12
_CLOSED_GAP = 0.26


def synthetic(count: int, rng: Generator) -> Examples:
    raised = rng.random((count, len(FINGERS))) < 0.5
    raised[rng.random(count) < _FIST_SHARE, 1:] = False
    pinching = rng.random(count) < _PINCHING_SHARE
    raised[pinching, :2] = False

    bends = _bends(raised[:, 1:], pinching, rng)
    hands = np.zeros((count, LANDMARKS, 3))
    sizes = np.ones((count, 4))
    # MediaPipe often draws a folded finger that it cannot see as a short, nearly straight stub.
    stubs = ~raised[:, 1:] & (rng.random((count, 4)) < _STUB_SHARE)
    stubs[:, 0] &= ~pinching
    sizes[stubs] = rng.uniform(0.25, 0.55, stubs.sum())
    bends[stubs] *= rng.uniform(0, 0.7, (stubs.sum(), 1))
    hands[:, FINGERS[1:]] = _fingers(bends, sizes, rng)

    base = _THUMB_BASE + rng.normal(0, (0.05, 0.04, 0.07), (count, 3))
    reach = _THUMB_LENGTH * rng.uniform(0.85, 1.15, count)
    tip = np.select(
        [pinching[:, None], raised[:, :1]],
        [
            _near_index_tip(hands, rng),
            base + reach[:, None] * _thumb_out(raised[:, 1], rng),
        ],
        _thumb_tucked(hands, raised, rng),
    )
    hands[:, THUMB] = _thumb(base, tip, reach, raised[:, 0], rng)

    gap = pinch_gap(hands)
    like_a_fist = ~raised[:, 2] & (index_lead(hands) < FIST_LEAD)
    closed = pinching & ~like_a_fist & (gap < _CLOSED_GAP)
    pinch = np.select([closed, (like_a_fist & ~pinching) | (gap > OPEN_GAP)], [1, 0], UNKNOWN)
    targets = np.column_stack([raised, pinch])
    # In a pinch that is still open, the thumb and index are neither up nor down.
    targets[pinching & (targets[:, PINCH] != 1), :2] = UNKNOWN
    return Examples(hands, targets)


def _bends(raised: NDArray[np.bool_], pinching: NDArray[np.bool_], rng: Generator) -> Array:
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


def _fingers(bends: Array, sizes: Array, rng: Generator) -> Array:
    """(n, 4, 4, 3): the landmarks of the four fingers."""
    count = len(bends)
    fan = np.radians(_FAN * rng.uniform(-0.3, 1.5, (count, 1)) + rng.normal(0, 5, (count, 4)))
    turn = np.radians(bends.cumsum(axis=-1))
    along, fan = np.cos(turn), fan[..., None]
    directions = np.stack([along * np.sin(fan), along * np.cos(fan), np.sin(turn)], axis=-1)
    bones = _BONES * rng.uniform(0.8, 1.15, (count, 1, 1)) * rng.normal(1, 0.07, (count, 4, 3))
    bones *= sizes[..., None]
    knuckles = _KNUCKLES + rng.normal(0, 0.02, (count, 4, 3))
    knuckles[..., 0] *= rng.uniform(0.8, 1.25, (count, 1))
    steps = np.concatenate([knuckles[:, :, None], directions * bones[..., None]], axis=2)
    return steps.cumsum(axis=2)


def _near_index_tip(hands: Array, rng: Generator) -> Array:
    """Touching the index tip, or else drawn back from it as a pinch opens."""
    count = len(hands)
    touching = rng.random(count) < 0.6
    gap = np.where(touching, rng.uniform(0, _CLOSED_GAP, count), rng.uniform(0.35, 0.7, count))
    scatter = np.where(touching, 1, 0.4)[:, None] * rng.normal(size=(count, 3))
    return np.asarray(hands[:, INDEX_TIP] + gap[:, None] * unit(scatter + np.array([0.4, -1, 0])))


def _thumb_out(index_raised: NDArray[np.bool_], rng: Generator) -> Array:
    """From a raised thumb's base to its tip, in thumb lengths."""
    count = len(index_raised)
    # Beside a flat hand a straight thumb counts; beside a fist it must stand clear.
    spread = np.radians(rng.uniform(np.where(index_raised, 20, 28), 90))
    lift = np.radians(rng.uniform(-10, 35, count))
    direction = [np.sin(spread) * np.cos(lift), np.cos(spread) * np.cos(lift), np.sin(lift)]
    return np.column_stack(direction) * rng.uniform(0.93, 1, (count, 1))


def _thumb_tucked(hands: Array, raised: NDArray[np.bool_], rng: Generator) -> Array:
    """Where a lowered thumb's tip rests: on or beside a folded finger, or else over the palm."""
    count = len(hands)
    rows, finger = np.arange(count), rng.choice([1, 1, 1, 2, 2, 3, 4], count)
    start, end = hands[rows, FINGERS[finger, 1]], hands[rows, FINGERS[finger, 2]]
    on_finger = start + rng.uniform(-0.2, 1.8, (count, 1)) * (end - start)
    on_finger += rng.uniform((0, -0.15, -0.2), (0.22, 0.1, 0.12), (count, 3))
    over_palm = rng.uniform((-0.35, 0.65, 0.05), (0.4, 1.15, 0.5), (count, 3))
    rests_on_finger = ~raised[rows, finger] & (rng.random(count) < 0.75)
    return np.where(rests_on_finger[:, None], on_finger, over_palm)


def _thumb(
    base: Array, tip: Array, reach: Array, raised: NDArray[np.bool_], rng: Generator
) -> Array:
    """(n, 4, 3): three bones of total length `reach`, arched between the base and the tip."""
    chord = tip - base
    # Three equal bones that turn by the same angle at both joints span (1 + 2 cos) / 3.
    cos = np.clip((3 * length(chord) / reach - 1) / 2, 0, 0.99)[:, None]
    outwards = unit_across(rng.normal((1, 0, 0), 0.4, chord.shape), unit(chord))
    # A raised thumb may also bend backwards, as a hitch-hiker's does.
    outwards[raised & (rng.random(len(raised)) < 0.6)] *= -1
    arch = outwards * reach[:, None] / 3 * np.sqrt(1 - cos**2)
    inset = chord * cos / (1 + 2 * cos)
    return np.stack([base, base + 1.2 * inset + arch, tip - 0.85 * inset + 0.85 * arch, tip], 1)
