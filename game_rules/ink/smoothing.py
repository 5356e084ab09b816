"""The One Euro filter (Casiez, Roussel and Vogel, 2012), on points held as complex numbers.

It smooths hard when a hand is nearly still, where jitter shows, and barely when the hand is
fast, where lag shows. The cursor then trails it on a short slack, which absorbs what is left.
"""

import math

from game_rules.model import Model

# Speeds are in board pixels a second.
_STILL_CUTOFF_HZ = 0.6
_JITTER_SPEED = 60
_CUTOFF_HZ_PER_SPEED = 0.02
_SPEED_CUTOFF_HZ = 1.5
_SLACK_PIXELS = 2


class Smoothing(Model):
    """The numbers of the One Euro filter that steadies a hand. Speeds are in pixels a second."""

    still_cutoff_hz: float = _STILL_CUTOFF_HZ
    jitter_speed: float = _JITTER_SPEED
    cutoff_hz_per_speed: float = _CUTOFF_HZ_PER_SPEED
    speed_cutoff_hz: float = _SPEED_CUTOFF_HZ
    slack_pixels: float = _SLACK_PIXELS


class OneEuro:
    def __init__(self, position: complex) -> None:
        self.position = self._filtered = position
        self._velocity = 0j

    def follow(self, target: complex, elapsed_s: float) -> complex:
        velocity = (target - self._filtered) / elapsed_s
        self._velocity += _weight(_SPEED_CUTOFF_HZ, elapsed_s) * (velocity - self._velocity)
        speed = max(0, abs(self._velocity) - _JITTER_SPEED)
        cutoff_hz = _STILL_CUTOFF_HZ + _CUTOFF_HZ_PER_SPEED * speed
        self._filtered += _weight(cutoff_hz, elapsed_s) * (target - self._filtered)
        pull = self._filtered - self.position
        if abs(pull) > _SLACK_PIXELS:
            self.position += pull * (1 - _SLACK_PIXELS / abs(pull))
        return self.position


def _weight(cutoff_hz: float, elapsed_s: float) -> float:
    return elapsed_s / (elapsed_s + 1 / (math.tau * cutoff_hz))
