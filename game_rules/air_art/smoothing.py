"""The One Euro filter (Casiez, Roussel and Vogel, 2012), on points held as complex numbers.

It smooths hard when a hand is nearly still, where jitter shows, and barely when the hand is
fast, where lag shows.
"""

import math

_STILL_CUTOFF_HZ = 0.8
_CUTOFF_HZ_PER_SPEED = 0.015  # For each board pixel a second.
_SPEED_CUTOFF_HZ = 1.5


class OneEuro:
    def __init__(self, position: complex) -> None:
        self.position = position
        self._velocity = 0j

    def follow(self, target: complex, elapsed_s: float) -> complex:
        velocity = (target - self.position) / elapsed_s
        self._velocity += _weight(_SPEED_CUTOFF_HZ, elapsed_s) * (velocity - self._velocity)
        cutoff_hz = _STILL_CUTOFF_HZ + _CUTOFF_HZ_PER_SPEED * abs(self._velocity)
        self.position += _weight(cutoff_hz, elapsed_s) * (target - self.position)
        return self.position


def _weight(cutoff_hz: float, elapsed_s: float) -> float:
    return elapsed_s / (elapsed_s + 1 / (math.tau * cutoff_hz))
