"""Made-up recordings: one swing along an axis, or none, with a hand's tremor."""

import numpy as np


def wave(axis, seed, size_mg=800, samples=40, tremor_mg=2):
    rng = np.random.default_rng(seed)
    recording = rng.normal((0, 0, -1000), tremor_mg, (samples + 20, 3))
    if axis is not None:
        swing = np.sin(np.linspace(0, 2 * np.pi, samples))
        recording[10:-10, axis] += size_mg * rng.uniform(0.85, 1.15) * swing
    return recording.round().tolist()
