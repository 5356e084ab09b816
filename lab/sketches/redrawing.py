"""Simulates unfinished drawings and drawings in the air, for measuring only.

It shares no code with the distortions of training. A hand follows the strokes frame by frame, and
the game's own filter smooths what the camera would see of it.
"""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from game_rules.ink.smoothing import OneEuro
from game_rules.sketches.tracing import Strokes

_FRAME_S = 1 / 30
_JOINED_SHARE = 0.15
_HELD_FRAMES = 6
_DRIFT_FRAMES = 20

# In canvas pixels: ranges, then standard deviations.
_SIZE = (250, 450)
_PIXELS_A_FRAME = (5, 12)
_MISPLACED = 12
_DRIFT = 10
_JITTER = 3
_PINCH_PULL = 14


def unfinished(strokes: Strokes, share: float) -> Strokes:
    """The first `share` of the ink."""
    paths = list(map(_path, strokes))
    left = share * sum(_along(path)[-1] for path in paths)
    kept = []
    for path in paths:
        along = _along(path)
        if along[-1] > left:
            kept.append(np.append(path[along < left], np.interp(left, along, path)))
            break
        kept.append(path)
        left -= along[-1]
    return list(map(_stroke, kept))


def in_the_air(strokes: Strokes, rng: Generator) -> Strokes:
    if not strokes:
        return strokes
    scale = rng.uniform(*_SIZE) / (np.ptp(np.concatenate(strokes), axis=0).max() or 1)
    pinches: list[list[NDArray[np.complex128]]] = []
    for stroke in strokes:
        if not pinches or rng.random() > _JOINED_SHARE:
            pinches.append([])
        pinches[-1].append(_path(stroke) * scale + _noise(rng, _MISPLACED, 1))
    speed = rng.uniform(*_PIXELS_A_FRAME)
    return [_stroke(_followed(np.concatenate(paths), speed, rng)) for paths in pinches]


def _followed(
    path: NDArray[np.complex128], pixels_a_frame: float, rng: Generator
) -> NDArray[np.complex128]:
    """The hand lingers at both ends, where closing and opening the pinch pulls it aside."""
    along, held = _along(path), _HELD_FRAMES * pixels_a_frame
    hand = np.interp(np.arange(-held, along[-1] + held, pixels_a_frame), along, path)
    pull = np.linspace(0, 1, _HELD_FRAMES)
    hand[:_HELD_FRAMES] += pull[::-1] * _noise(rng, _PINCH_PULL, 1)
    hand[-_HELD_FRAMES:] += pull * _noise(rng, _PINCH_PULL, 1)
    drift = _noise(rng, _DRIFT, len(hand) // _DRIFT_FRAMES + 2)
    hand += np.interp(np.arange(len(hand)) / _DRIFT_FRAMES, np.arange(len(drift)), drift)
    seen = (hand + _noise(rng, _JITTER, len(hand))).tolist()
    cursor = OneEuro(seen[0])
    return np.array([cursor.follow(point, _FRAME_S) for point in seen])


def _noise(rng: Generator, spread: float, count: int) -> NDArray[np.complex128]:
    return _path(rng.normal(0, spread, (count, 2)))


def _along(path: NDArray[np.complex128]) -> NDArray[np.float64]:
    return np.abs(np.diff(path, prepend=path[0])).cumsum()


def _path(stroke: NDArray[np.floating]) -> NDArray[np.complex128]:
    return np.asarray(stroke[:, 0] + 1j * stroke[:, 1], dtype=np.complex128)


def _stroke(path: NDArray[np.complex128]) -> NDArray[np.float64]:
    return np.column_stack([path.real, path.imag])
