"""What the network sees of a hand: the distance between every two landmarks, in palms.

Distances do not change when a hand is moved, turned in the picture or mirrored, so the network
has none of that to learn. Each is taken twice, in space and in the picture, because MediaPipe
sees x and y but only guesses depth.
"""

from collections.abc import Sequence
from itertools import combinations, pairwise

import numpy as np
from numpy.typing import NDArray

from game_rules.hands.landmarks import FINGERS, LANDMARKS, WRIST, Points

_PAIRS = list(combinations(range(LANDMARKS), 2))
FEATURES = 2 * len(_PAIRS)

# Multiplying by this takes all the differences at once, several times faster than indexing.
_DIFFERENCES = np.subtract(*np.eye(LANDMARKS, dtype=np.float32)[:, _PAIRS].transpose(2, 0, 1))


def _mean_of(pairs: Sequence[tuple[int, int]]) -> NDArray[np.float32]:
    """Multiplying features by this gives the mean of these distances in space."""
    weights = np.zeros(FEATURES, np.float32)
    weights[[_PAIRS.index(pair) for pair in pairs]] = 1 / len(pairs)
    return weights


_PALM = _mean_of([(WRIST, knuckle) for knuckle in FINGERS[1:, 0]])
_BONE = _mean_of([bone for finger in FINGERS for bone in pairwise(finger)])
_ANY_PAIR = _mean_of(_PAIRS)

# The mean bone over the mean of all distances: about 0.4 in a hand, and 1 in scattered points.
_SHORTEST_BONES, _LONGEST_BONES = 0.1, 0.72


def describe(hands: Points) -> NDArray[np.float32]:
    """(n, FEATURES) for (n, 21, 3) hands in square units. A hand with no size gives NaN."""
    by_axis = hands.transpose(2, 0, 1).reshape(-1, LANDMARKS)
    # All in place, since a class's worth of fresh memory takes longer than the sums.
    steps = (by_axis @ _DIFFERENCES).reshape(3, len(hands), len(_PAIRS))
    x2, y2, z2 = np.square(steps, out=steps)
    x2 += y2
    z2 += x2
    distances: NDArray[np.float32] = np.concatenate([z2, x2], axis=1)
    np.sqrt(distances, out=distances)
    distances *= 1 / (distances @ _PALM)[:, None]
    return distances


def has_hand_proportions(features: NDArray[np.float32]) -> NDArray[np.bool_]:
    bones = (features @ _BONE) / (features @ _ANY_PAIR)
    return np.asarray((bones > _SHORTEST_BONES) & (bones < _LONGEST_BONES))
