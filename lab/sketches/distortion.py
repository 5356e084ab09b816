"""Makes a fresh drawing out of each one in a training batch, as another hand might draw it."""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from game_rules.sketches.tracing import POINTS, Drawings, Traces, traced

# Shares of the drawings.
_UNFINISHED = 0.35
_IN_THE_AIR = 0.45
_BACKWARDS = 0.15

_LEAST_DRAWN = 0.25

# Shares of the strokes of a drawing made in the air.
_JOINED = 0.2
_HOOKED = 0.4

# Standard deviations. Lengths are shares of the drawing's size.
_TURN_RADIANS = 0.13
_STRETCH = 0.09
_BEND = 0.13
_STROKE_SHIFT = 0.015
_CORNER_SHIFT = 0.005
_HOOK = 0.035

# A shake is smooth noise through this many knots along the ink, and at most this strong.
_SHAKES = {12: 0.035, 40: 0.015, 110: 0.004}


def distorted(drawings: Drawings, rng: Generator) -> Traces:
    count = len(drawings.sizes)
    in_the_air = rng.random(count) < _IN_THE_AIR
    drawn = np.where(rng.random(count) < _UNFINISHED, rng.uniform(_LEAST_DRAWN, 1, count), 1)
    points, strokes = traced(_restroked(drawings, in_the_air, rng), drawn)
    points = _warped(points, rng)
    points[in_the_air] += _shake(int(in_the_air.sum()), rng)
    backwards = rng.random(count) < _BACKWARDS
    points[backwards], strokes[backwards] = points[backwards, ::-1], strokes[backwards, ::-1]
    return Traces(points, strokes)


def _restroked(drawings: Drawings, in_the_air: NDArray[np.bool_], rng: Generator) -> Drawings:
    """Misplace the strokes. In the air, the pen also lifts late, or not at all."""
    points, starts, sizes = drawings
    firsts, count = drawings.firsts, len(points)
    axes = np.stack([points.real, points.imag])
    spans = np.maximum.reduceat(axes, firsts, axis=1) - np.minimum.reduceat(axes, firsts, axis=1)
    size, airborne = np.repeat(spans.max(axis=0), sizes), np.repeat(in_the_air, sizes)
    shifts = _noise(rng, _STROKE_SHIFT, int(starts.sum()))[starts.cumsum() - 1] * (1 + airborne)
    points = points + size * (shifts + _noise(rng, _CORNER_SHIFT, count))

    starts = starts & ~(airborne & (rng.random(count) < _JOINED))
    starts[firsts] = True

    # A hook is the end of a stroke, repeated and pulled aside.
    hooked = (starts | np.roll(starts, -1)) & airborne & (rng.random(count) < _HOOKED)
    places = np.flatnonzero(hooked)
    tips = points[places] + size[places] * _noise(rng, _HOOK, len(places))
    return Drawings(
        np.insert(points, places + ~starts[places], tips),
        np.insert(starts, places + 1, False),
        sizes + np.add.reduceat(hooked, firsts),
    )


def _warped(points: NDArray[np.complex64], rng: Generator) -> NDArray[np.complex64]:
    """Bend, stretch and turn each drawing, and mirror half of them."""
    count, x, y = len(points), points.real, points.imag
    for term in (x * x, x * y, y * y):
        points = points + term * _noise(rng, _BEND, count, 1)
    points += points.conj() * _noise(rng, _STRETCH, count, 1)
    points *= np.exp(1j * rng.normal(0, _TURN_RADIANS, (count, 1))).astype(np.complex64)
    return np.where(rng.random((count, 1)) < 0.5, -points.conj(), points)


def _shake(count: int, rng: Generator) -> NDArray[np.complex64]:
    shake = np.zeros((count, POINTS), dtype=np.complex64)
    for knots, strongest in _SHAKES.items():
        distances = np.linspace(0, knots - 1, POINTS) - np.arange(knots)[:, None]
        blend = np.maximum(1 - np.abs(distances), 0).astype(np.float32)
        shake += (_noise(rng, strongest, count, knots) @ blend) * rng.random((count, 1))
    return shake


def _noise(rng: Generator, spread: float, *shape: int) -> NDArray[np.complex64]:
    pairs = rng.standard_normal((*shape, 2), dtype=np.float32) * spread
    return pairs.view(np.complex64)[..., 0]
