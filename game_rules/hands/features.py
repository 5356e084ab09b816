"""What the network sees of a hand: the distance between every two landmarks, in palms.

Distances do not change when a hand is moved, turned in the picture or mirrored, so the network
has none of that to learn. Each is taken twice, in space and in the picture, because MediaPipe
sees x and y but only guesses depth.
"""

from itertools import combinations, pairwise

import numpy as np
from numpy.typing import NDArray

from game_rules.hands.landmarks import FINGERS, LANDMARKS, WRIST, Points

_PAIRS = list(combinations(range(LANDMARKS), 2))
FEATURES = 2 * len(_PAIRS)

# Multiplying by this takes all the differences at once, several times faster than indexing.
_DIFFERENCES = np.subtract(*np.eye(LANDMARKS, dtype=np.float32)[:, _PAIRS].transpose(2, 0, 1))

_PALM = [_PAIRS.index((WRIST, knuckle)) for knuckle in FINGERS[1:, 0]]
_BONES = [_PAIRS.index(bone) for finger in FINGERS for bone in pairwise(finger)]

# The mean bone over the mean of all distances: about 0.4 in a hand, and 1 in scattered points.
_SHORTEST_BONES, _LONGEST_BONES = 0.1, 0.72


def describe(hands: Points) -> NDArray[np.float32]:
    """(n, FEATURES) for (n, 21, 3) hands in square units. A hand with no size gives NaN."""
    by_axis = hands.transpose(2, 0, 1).reshape(-1, LANDMARKS)
    x2, y2, z2 = np.square(by_axis @ _DIFFERENCES).reshape(3, len(hands), len(_PAIRS))
    in_picture = x2 + y2
    distances: NDArray[np.float32] = np.sqrt(np.hstack([in_picture + z2, in_picture]))
    distances /= distances[:, _PALM].mean(axis=1, keepdims=True)
    return distances


def has_hand_proportions(features: NDArray[np.float32]) -> NDArray[np.bool_]:
    bones = features[:, _BONES].mean(axis=1) / features[:, : len(_PAIRS)].mean(axis=1)
    return np.asarray((bones > _SHORTEST_BONES) & (bones < _LONGEST_BONES))
