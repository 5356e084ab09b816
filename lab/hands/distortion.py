"""A hand as another child, another camera angle and MediaPipe's errors would change it."""

import numpy as np
from numpy.random import Generator

from game_rules.hands.landmarks import FINGERS, Points
from lab.hands.examples import Array, length, unit

_FINGER_LENGTHS = (0.8, 1.1)
_DEPTH_SCALES = (0.5, 1.4)


def distorted(hands: Array, rng: Generator) -> Points:
    """Palm-frame hands as a tracker might report them. The features make mirroring needless."""
    return _tracked(_turned(_reshaped(hands, rng), rng), rng).astype(np.float32)


def _reshaped(hands: Array, rng: Generator) -> Array:
    """Shorter or longer fingers, on a narrower or wider palm."""
    count = len(hands)
    hands = hands * rng.uniform((0.85, 1, 0.6), (1.15, 1, 1.25), (count, 1, 3))
    fingers = hands[:, FINGERS]
    scale = rng.uniform(*_FINGER_LENGTHS, (count, 1)) * rng.normal(1, 0.04, (count, len(FINGERS)))
    # Fingers whose tips touch must go on touching, so only those that reach out are rescaled.
    reaches_out = length(fingers[:, :, -1]) > 1.2 * length(fingers[:, :, 1])
    reaches_out[:, 0] = False
    scale = np.where(reaches_out, scale, 1)[..., None, None]
    hands[:, FINGERS] = fingers[:, :, :1] + scale * (fingers - fingers[:, :, :1])
    return hands


def _turned(hands: Array, rng: Generator) -> Array:
    """Seen from any side, though mostly from the front or back."""
    towards_camera = unit(rng.normal((0, 0, 1), (0.9, 0.5, 0.5), (len(hands), 3)))
    across = unit(np.cross(towards_camera, rng.normal(size=towards_camera.shape)))
    axes = np.stack([across, np.cross(towards_camera, across), towards_camera], axis=-1)
    return np.asarray(hands @ axes)


def _tracked(hands: Array, rng: Generator) -> Array:
    """Errors that are worst in depth, and that build up along each finger."""
    count = len(hands)
    error = rng.uniform(0, 1, (count, 1, 1)) * np.array([0.025, 0.025, 0.05])
    drift = rng.normal(size=(count, *FINGERS.shape, 3)).cumsum(axis=2) * error[:, None]
    seen: Array = hands + rng.normal(size=hands.shape) * error
    seen[:, FINGERS] += 0.6 * drift
    seen[..., 2] *= rng.uniform(*_DEPTH_SCALES, (count, 1))
    return seen
