"""The rasteriser of both training and play.

A small picture loses detail that the pen's path still has, so the path is kept in the channels:
four for lines at 0, 45, 90 and 135 degrees, two for the direction of travel, one for how late
the ink came, and one for the ends of strokes, which is also where dots show.
"""

import numpy as np
from numpy.typing import NDArray

from game_rules.sketches.tracing import Traces, fitted

SIZE = 32
CHANNELS = 8
LINE_CHANNELS = 4

_MARGIN = 1.5
_TINY = np.float32(1e-9)

# Scribbling over one place adds nothing beyond this.
_DARKEST = 1.5


def rasterised(traces: Traces) -> NDArray[np.float32]:
    """Pictures shaped (drawings, SIZE, SIZE, CHANNELS), each filled by its drawing."""
    points = fitted(traces.points) * (SIZE - 1 - 2 * _MARGIN) + (SIZE - 1) / 2 * (1 + 1j)
    pictures = _spread(points, _pen(points, traces.strokes))
    return np.clip(pictures, -_DARKEST, _DARKEST, out=pictures)


def _pen(points: NDArray[np.complex64], strokes: NDArray[np.intp]) -> list[NDArray[np.float32]]:
    """What each point adds to each channel."""
    joined = np.diff(strokes) == 0
    sides = ((0, 0), (1, 1))
    moves, inked = np.pad(np.diff(points) * joined, sides), np.pad(joined, sides)
    travel = (moves[:, :-1] + moves[:, 1:]) / 2
    length = np.abs(travel)
    slant = travel**2 * (1 / (length + _TINY))  # Doubling the angle makes opposite ways equal.
    so_far = length.cumsum(axis=1)
    return [
        *(np.maximum(part, 0) for part in (slant.real, slant.imag, -slant.real, -slant.imag)),
        travel.real,
        travel.imag,
        length * (2 * so_far / (so_far[:, -1:] + _TINY) - 1),
        np.add(~inked[:, :-1], ~inked[:, 1:], dtype=np.float32),
    ]


def _spread(points: NDArray[np.complex64], pen: list[NDArray[np.float32]]) -> NDArray[np.float32]:
    """Share each point's amounts between the four pixels around it."""
    left, top = np.floor(points.real), np.floor(points.imag)
    x, y = points.real - left, points.imag - top
    shares = np.stack([(1 - x) * (1 - y), x * (1 - y), (1 - x) * y, x * y])
    corner = (top * SIZE + left).astype(np.intp) + np.arange(len(points))[:, None] * SIZE**2
    pixels = np.add.outer([0, 1, SIZE, SIZE + 1], corner).ravel()
    pictures = np.zeros((len(points) * SIZE**2, CHANNELS), dtype=np.float32)
    for channel, amounts in zip(pictures.T, pen, strict=True):
        np.add.at(channel, pixels, (shares * amounts).ravel())
    return pictures.reshape(-1, SIZE, SIZE, CHANNELS)
