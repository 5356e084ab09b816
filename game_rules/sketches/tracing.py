"""Brings drawings of any size and density to the same number of evenly spaced points.

Points are complex numbers, x + iy, and everything works on a batch of drawings at once.
"""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

type Strokes = Sequence[NDArray[np.floating]]
"""A drawing: an (n, 2) array of x and y for each stroke, in any units, with y downwards."""

POINTS = 224

# The pen rests this many spacings at the start of each stroke, so that no dot is stepped over.
_REST = 1.5


class Drawings(NamedTuple):
    """The points of several drawings, end to end. Each drawing has at least one."""

    points: NDArray[np.complex128]
    starts: NDArray[np.bool_]
    """Whether each point begins a stroke."""

    sizes: NDArray[np.intp]
    """The number of points in each drawing."""

    @classmethod
    def of(cls, drawings: Sequence[Strokes]) -> Self:
        strokes = [stroke for drawing in drawings for stroke in drawing if len(stroke)]
        points = np.concatenate(strokes, dtype=np.float64)
        starts = np.zeros(len(points), dtype=np.bool_)
        starts[_offsets(np.array([len(stroke) for stroke in strokes]))] = True
        sizes = np.array([sum(map(len, drawing)) for drawing in drawings])
        return cls(points[:, 0] + 1j * points[:, 1], starts, sizes)

    def chosen(self, rows: NDArray[np.intp]) -> Drawings:
        sizes = self.sizes[rows]
        places = np.repeat(self.firsts[rows] - _offsets(sizes), sizes) + np.arange(sizes.sum())
        return Drawings(self.points[places], self.starts[places], sizes)

    @property
    def firsts(self) -> NDArray[np.intp]:
        """Where each drawing begins in `points`."""
        return _offsets(self.sizes)


class Traces(NamedTuple):
    """Both arrays are shaped (drawings, POINTS)."""

    points: NDArray[np.complex64]
    strokes: NDArray[np.intp]
    """Ink joins neighbouring points that have the same number here."""


def traced(drawings: Drawings, share: float | NDArray[np.float64] = 1) -> Traces:
    """Walk along the first `share` of each drawing's ink, in even steps."""
    points, starts, sizes = drawings
    firsts = drawings.firsts
    moves = np.where(starts, 0, np.diff(points, prepend=0))
    lengths = np.abs(moves)
    ink = np.add.reduceat(lengths, firsts)
    unit = np.repeat(np.where(ink > 0, ink, 1), sizes)
    steps = np.where(starts, _REST / POINTS, lengths / unit)

    # One clock runs through the whole batch, so that one search serves every drawing.
    arrivals = np.cumsum(steps)
    durations = np.add.reduceat(steps, firsts) * share
    times = (arrivals - steps)[firsts, None] + np.outer(durations, np.arange(0.5, POINTS) / POINTS)
    ahead = np.searchsorted(arrivals, times)
    spots = points[ahead] - moves[ahead] * ((arrivals[ahead] - times) / steps[ahead])
    return Traces(fitted(spots), np.cumsum(starts)[ahead])


def fitted(points: NDArray[np.complexfloating]) -> NDArray[np.complex64]:
    """Each row centred on 0, with a longer side of 1."""
    axes = np.stack([points.real, points.imag])
    low, high = axes.min(axis=2, keepdims=True), axes.max(axis=2, keepdims=True)
    side = (high - low).max(axis=0)
    x, y = (axes - (low + high) / 2) / np.where(side > 0, side, 1)
    return np.asarray(x + 1j * y, dtype=np.complex64)


def _offsets(sizes: NDArray[np.intp]) -> NDArray[np.intp]:
    return np.cumsum(sizes) - sizes
