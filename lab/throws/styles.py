"""Random values that belong to a player: alike from throw to throw, but never the same."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from lab.hands.examples import Array


class Styles(NamedTuple):
    """Every draw is shaped (throws, 1, *shape), to spread over each throw's frames."""

    players: NDArray[np.intp]
    """Whose each throw is."""

    rng: Generator

    def between(
        self, low: float, high: float, *shape: int, wobble: float = 0.15, skew: float = 1
    ) -> Array:
        """Uniform, or leaning to `low` as `skew` rises. `wobble` is a share of the range."""
        own = self.rng.random((self.players.max() + 1, 1, *shape))[self.players]
        shaken = own + wobble * self.rng.standard_normal(own.shape)
        folded_back = np.abs((shaken + 1) % 2 - 1)
        return np.asarray(low + (high - low) * folded_back**skew, dtype=np.float32)

    def around(self, mean: float, deviation: float, *shape: int, wobble: float = 0.6) -> Array:
        """Normal. `wobble` is the share of the deviation that one player shows."""
        own = self.rng.standard_normal((self.players.max() + 1, 1, *shape))[self.players]
        shaken = np.sqrt(1 - wobble**2) * own + wobble * self.rng.standard_normal(own.shape)
        return np.asarray(mean + deviation * shaken, dtype=np.float32)

    def some(self, share: float | Array) -> NDArray[np.bool_]:
        """True for that share of the players."""
        return self.between(0, 1, wobble=0) < share

    def choose(self, options: Array) -> Array:
        own = self.rng.integers(len(options), size=self.players.max() + 1)
        return np.asarray(options[own[self.players]])
