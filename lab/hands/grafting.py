"""New finger combinations, made by moving real fingers from one hand onto another."""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from game_rules.hands.landmarks import FINGERS
from game_rules.hands.recogniser import PINCH
from lab.hands.examples import (
    FIST_LEAD,
    OPEN_GAP,
    SPREAD_BESIDE_FIST,
    UNKNOWN,
    Array,
    Examples,
    index_lead,
    pinch_gap,
    thumb_spread,
)

_THUMB, _INDEX, _MIDDLE = range(3)
_GRAFT_CHANCE = 0.5


def grafted(real: Examples, count: int, rng: Generator) -> Examples:
    """Hands that keep some of their own fingers and take the rest from others, up or down."""
    hosts = _balanced(real, PINCH, count, rng, share_of_ones=0.25)
    hands, targets = real.hands[hosts], real.targets[hosts]

    replaced = rng.random((count, len(FINGERS))) < _GRAFT_CHANCE
    # A pinch is a thumb and index that meet, so those two stay together.
    replaced[targets[:, PINCH] == 1, :_MIDDLE] = False
    for finger, joints in enumerate(FINGERS):
        rows = np.flatnonzero(replaced[:, finger])
        donors = _balanced(real, finger, len(rows), rng, share_of_ones=0.5)
        graft = real.hands[np.ix_(donors, joints)]
        hands[np.ix_(rows, joints)] = graft - graft[:, :1] + hands[rows, joints[0], None]
        targets[rows, finger] = real.targets[donors, finger]

    _withdraw_doubtful(hands, targets)
    return Examples(hands, targets)


def _withdraw_doubtful(hands: Array, targets: Array) -> None:
    """Mark as unknown the targets that depended on the fingers that were there before."""
    spread = thumb_spread(hands)
    lies_along = (spread > 0) & (spread < SPREAD_BESIDE_FIST)
    hand_is_open = targets[:, _INDEX:PINCH].all(axis=1)
    targets[lies_along & (targets[:, _THUMB] != hand_is_open), _THUMB] = UNKNOWN

    # A graft can close a pinch into a fist, or bring two tips together by chance.
    was_pinch = targets[:, PINCH] == 1
    like_a_fist = (targets[:, _MIDDLE] == 0) & (index_lead(hands) < FIST_LEAD)
    no_pinch = ~was_pinch & (like_a_fist | (pinch_gap(hands) > OPEN_GAP))
    targets[:, PINCH] = np.select([was_pinch & ~like_a_fist, no_pinch], [1, 0], UNKNOWN)


def _balanced(
    real: Examples, output: int, count: int, rng: Generator, share_of_ones: float
) -> NDArray[np.int64]:
    """Random rows, with `output` true in the given share of them where the data allows."""
    ones = real.targets[:, output] == 1
    chance = np.where(
        ones, share_of_ones / (ones.sum() or 1), (1 - share_of_ones) / ((~ones).sum() or 1)
    )
    return rng.choice(len(ones), count, p=chance / chance.sum())
