"""A hand at one moment of a throw, in the few bytes by which one pupil's throws are compared.

Beside the motion model's view, a moment keeps the landmarks themselves, for what generated throws
could not teach that model: how this pupil's hand bends, turns and travels before this camera.
"""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from game_rules.hands.landmarks import FINGERS, LANDMARKS, WRIST, Points
from game_rules.throws.key_frames import pick_windows
from game_rules.throws.motion import SHAPE, MotionModel
from game_rules.throws.moves import MOVES
from game_rules.throws.trace import Trace

# A moment's columns: whether a hand was seen, and the model's log-odds of each move. Then its
# looks: the model's shape, the hand's place and size in the picture, and the landmarks.
_SEEN, _ODDS, _LOOKS = 0, slice(1, 1 + len(MOVES)), slice(1 + len(MOVES), None)
_PLACE, _POINTS = 3, 3 * (LANDMARKS - 1)
COLUMNS = 1 + len(MOVES) + SHAPE + _PLACE + _POINTS

# How finely each is rounded to fit a byte.
_STEPS_PER_ODDS, _STEPS_PER_SHAPE, _STEPS_PER_PICTURE, _STEPS_PER_PALM = 12, 100, 120, 50

_SPANS = [
    *((WRIST, point) for point in FINGERS.flat),
    *(pair for finger in FINGERS for pair in combinations(finger, 2)),
    *zip(FINGERS[:-1].flat, FINGERS[1:].flat, strict=True),
]
_SPAN_VECTORS = np.subtract(*np.eye(LANDMARKS, dtype=np.float32)[1:, _SPANS].transpose(2, 0, 1))


def moments(
    model: MotionModel, traces: Sequence[Trace], cutoffs_ms: NDArray[np.float64]
) -> NDArray[np.int8]:
    """(traces, cutoffs, COLUMNS), all zero where no hand was seen.

    The cutoffs are the same for all, or else a row for each trace.
    """
    result = np.zeros((len(traces), cutoffs_ms.shape[-1], COLUMNS), np.int8)
    if not traces:
        return result
    # Landmarks come from clients and can be anything; whatever overflows is clipped at the end.
    with np.errstate(all="ignore"):
        hands, times_ms, frames, is_seen = pick_windows(traces, cutoffs_ms)
        shapes, newest = model.shapes(hands), frames[:, 0]
        logs = np.log(model.chances(shapes[frames], times_ms[frames]))
        columns = [
            np.ones((len(frames), 1), np.float32),
            (logs - logs.mean(axis=1, keepdims=True)) * _STEPS_PER_ODDS,
            shapes[newest] * _STEPS_PER_SHAPE,
            _place_and_points(hands[newest]),
        ]
        result[is_seen] = np.fmax(np.fmin(np.hstack(columns).round(), 127), -127)
    return result


def seen(values: NDArray[np.int8]) -> NDArray[np.bool_]:
    return np.asarray(values[..., _SEEN] == 1)


def odds(values: NDArray[np.int8]) -> NDArray[np.float32]:
    """The motion model's log-odds of each move."""
    return np.divide(values[..., _ODDS], _STEPS_PER_ODDS, dtype=np.float32)


def traits(now: NDArray[np.int8], before: NDArray[np.int8]) -> NDArray[np.float32]:
    """How a hand looks, how that has just changed, and its spans, which no turning alters."""
    looks = now[..., _LOOKS].astype(np.float32)
    change = looks - before[..., _LOOKS]
    change[~seen(before)] = 0
    by_axis = looks[..., -_POINTS:].reshape(-1, 3, LANDMARKS - 1).swapaxes(0, 1)
    vectors = by_axis.reshape(-1, LANDMARKS - 1) @ _SPAN_VECTORS
    squares = np.square(vectors, out=vectors).reshape(3, *now.shape[:-1], len(_SPANS))
    spans = np.sqrt(squares.sum(axis=0))
    return np.concatenate([looks, spans, change], axis=-1)


def _place_and_points(hands: Points) -> NDArray[np.float32]:
    from_wrist = hands - hands[:, [WRIST]]
    palms = np.linalg.norm(from_wrist[:, FINGERS[1:, 0]], axis=2).mean(axis=1, keepdims=True)
    place = np.hstack([hands[:, WRIST, :2] - 0.5, 3 * palms])
    by_axis = from_wrist[:, 1:].swapaxes(1, 2).reshape(-1, _POINTS)
    return np.hstack([place * _STEPS_PER_PICTURE, by_axis / palms * _STEPS_PER_PALM])
