"""Rings, pluses and Xs, generated or drawn. One rasteriser turns both into 16 x 16 pictures."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from lab.teaching.blueprints import symbol_network
from lab.teaching.experiment import Array, Examples, Experiment

SYMBOLS = ("ring", "plus", "X")
SEED = 314
EPOCHS = 12
LEARNING_RATE = 0.01
SIDE = symbol_network().side
SPAN = 12
"""How many pixels a drawn symbol is stretched or shrunk to."""

type Stroke = NDArray[np.complex128]
"""Points as x + iy, so that multiplying turns them."""

# A plus turned by 45 degrees is an X, so no line may turn even half that far.
MOST_TURN_DEGREES = 18

_PIXELS = np.add.outer(1j * np.arange(SIDE), np.arange(SIDE)) - (SIDE - 1) / 2 * (1 + 1j)


def experiment(
    *,
    pooling: bool = True,
    learning_rate: float = LEARNING_RATE,
    epochs: int = EPOCHS,
    seed: int = SEED,
) -> tuple[Experiment, Examples]:
    """With the test set."""
    rng = np.random.default_rng(seed)
    training, validation, test = (generated(count, rng) for count in (384, 96, 120))
    blueprint = symbol_network(pooling=pooling)
    return Experiment(
        blueprint, SYMBOLS, training, validation, epochs, 32, learning_rate, seed
    ), test


def generated(count: int, rng: Generator) -> Examples:
    labels = np.arange(count) % len(SYMBOLS)
    pictures = [
        rasterised(
            strokes_of(SYMBOLS[label], rng),
            span=rng.uniform(SPAN - 3, SPAN + 1),
            pen_width=rng.uniform(0.8, 2.4),
            offset=complex(*rng.uniform(-1, 1, 2)),
        )
        for label in labels
    ]
    specks = rng.normal(0, 0.05, (count, SIDE, SIDE))
    return Examples(np.clip(pictures + specks, 0, 1)[:, None], labels)


def strokes_of(symbol: str, rng: Generator) -> list[Stroke]:
    """As an unsteady hand might draw it."""
    if symbol == "ring":
        circle = np.exp(
            2j * np.pi * np.linspace(0, rng.uniform(0.88, 1.05), 17) + 7j * rng.random()
        )
        oval = circle.real + 1j * rng.uniform(0.6, 1) * circle.imag
        strokes = [oval * np.exp(7j * rng.random())]
    else:
        degrees = np.add((0, 90) if symbol == "plus" else (45, 135), _turns(rng))
        strokes = [
            np.linspace(-rng.uniform(0.6, 1), rng.uniform(0.6, 1), 5) * way
            for way in np.exp(1j * np.radians(degrees))
        ]
    return [stroke + rng.normal(0, 0.04, (len(stroke), 2)) @ [1, 1j] for stroke in strokes]


def rasterised(
    strokes: Sequence[Stroke], span: float = SPAN, pen_width: float = 1.5, offset: complex = 0
) -> Array:
    """Centres the strokes, and inks each pixel by how near it is to one: 1 is full ink."""
    points = np.concatenate(strokes)
    low = complex(points.real.min(), points.imag.min())
    size = complex(points.real.max(), points.imag.max()) - low
    scale = span / max(size.real, size.imag, 1e-6)
    starts = (points - low - size / 2) * scale + offset
    moves = np.concatenate([np.diff(stroke, append=stroke[-1]) for stroke in strokes]) * scale
    to_pixels = _PIXELS[..., None] - starts
    along = np.clip((to_pixels * moves.conj()).real / (np.abs(moves) ** 2 + 1e-9), 0, 1)
    distance = np.abs(to_pixels - along * moves).min(axis=-1)
    return np.asarray(np.clip(pen_width / 2 + 0.5 - distance, 0, 1))


def _turns(rng: Generator) -> Array:
    return rng.uniform(-MOST_TURN_DEGREES, MOST_TURN_DEGREES, 2)
