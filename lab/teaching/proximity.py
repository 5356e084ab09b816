"""Closer or away: the smallest network here, and the ten published readings that it learns."""

import numpy as np

from firmware.build import hex_running
from lab.teaching.blueprints import proximity_network
from lab.teaching.experiment import Examples, Experiment

_CLOSER = (
    (0, 35.5, 120.1),
    (2.625, 33.375, 127.875),
    (19, 56.375, 127.875),
    (47.875, 51.375, 127.875),
    (40.125, 89.375, 127.875),
)
_AWAY = (
    (104.54, 2.375, 0),
    (127.875, 33.625, 5.4),
    (120.3, 39.125, 0),
    (127.875, 103.25, 23.8),
    (127.875, 29.25, 0),
)


def experiment(epochs: int, seed: int) -> Experiment:
    """Ten examples are too few to hold any out."""
    readings = np.reshape([*_CLOSER, *_AWAY], (-1, 3, 1, 1)) / 100
    return Experiment(
        proximity_network(),
        ("closer", "away"),
        Examples(readings, np.repeat([0, 1], [len(_CLOSER), len(_AWAY)])),
        validation=None,
        epochs=epochs,
        batch=1,
        learning_rate=0.01,
        seed=seed,
        optimiser="sgd",
        loss="squared error",
        weights_within=0.1,
    )


def proximity_hex() -> str:
    return hex_running("proximity", "run_proximity(display.read_light_level)")
