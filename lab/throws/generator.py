"""Generated throws: fingers on a swinging arm, seen from anywhere by a tracker that errs.

Lengths are in palms, angles in radians and times in ms from the reveal.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game_rules.hands.landmarks import FINGERS, Points
from lab.hands.examples import Array, unit
from lab.throws.fingers import moving_fingers, rise
from lab.throws.styles import Styles

_THUMB_SIDE, _FOREARM, _OUT_OF_PALM = range(3)

# The share of players who turn the palm down as they show rock, paper and scissors.
_TURNING_SHARES = np.array([0.15, 0.6, 0.25])


class Throws(NamedTuple):
    hands: Points
    """(throws, frames, 21, 3) in square units."""

    openness: Array
    """(throws, frames, 4): how open the fingers really were."""

    blur: Array
    """(throws, frames): from 0 for a still hand to 1 at the swing's fastest."""


def generated(
    poses: Sequence[Array],
    moves: NDArray[np.intp],
    times_ms: Array,
    player: Styles,
    off_beat_share: float,
) -> Throws:
    """Throws of `moves`, each seen at a row of `times_ms`. `poses` has joints for each move."""
    lag_ms = player.between(0, 20) * player.rng.uniform(-1, 1, times_ms.shape)
    times_ms = (times_ms + lag_ms / 2).astype(np.float32)
    fingers = moving_fingers(poses, moves, times_ms, player, off_beat_share)

    swing = np.pi * np.minimum(times_ms - player.around(0, 25), 0) / player.between(140, 320)
    height, blur = (1 - np.cos(swing)) / 2, np.abs(np.sin(swing))
    turned = rise(
        (times_ms - fingers.half_formed_ms - player.around(0, 30)) / player.between(40, 110)
    )
    turn = player.some(_TURNING_SHARES[moves][:, None]) * player.between(0.4, 1.7) * turned
    rotation = (
        _about(_FOREARM, player.around(0, 0.25) * height - turn)
        @ _about(_THUMB_SIDE, player.around(0, 0.3) * height)
        @ _about(_OUT_OF_PALM, -player.between(0.1, 1.2) * height)
    )
    hands = fingers.hands * (1 + player.around(0, 0.06, 1, 3, wobble=0.1)) @ rotation
    hands[..., _THUMB_SIDE] += (player.between(0.3, 2.5) * height)[..., None]
    return Throws(_tracked(hands @ _camera(player), blur, player), fingers.openness, blur)


def _about(axis: int, angles: Array) -> Array:
    """Rotations of row vectors."""
    first, second = (axis + 1) % 3, (axis + 2) % 3
    matrices = np.zeros((*angles.shape, 3, 3), np.float32)
    matrices[..., axis, axis] = 1
    matrices[..., first, first] = matrices[..., second, second] = np.cos(angles)
    matrices[..., first, second], matrices[..., second, first] = np.sin(angles), -np.sin(angles)
    return matrices


def _camera(player: Styles) -> Array:
    """Any side and any way up, though least often straight along the arm."""
    towards = unit(player.around(0, 1, 3, wobble=0.12) * np.array([0.7, 0.6, 1], np.float32))
    across = unit(np.cross(towards, player.around(0, 1, 3, wobble=0.12)))
    return np.stack([across, np.cross(towards, across), towards], axis=-1)


def _tracked(hands: Array, blur: Array, player: Styles) -> Points:
    """With errors that grow with blur and along each finger, and a poor sense of depth."""
    rng = player.rng
    error = (player.between(0.004, 0.045, skew=2) * (0.6 + blur))[..., None, None]
    shake = rng.standard_normal(hands.shape, np.float32)
    shake[..., FINGERS, :] = shake[..., FINGERS, :].cumsum(axis=-2)
    hands = hands + error * shake
    depth = player.between(0.4, 1.3) * (1 + 3 * error[..., 0, 0] * rng.normal(size=blur.shape))
    hands[..., 2] = (hands[..., 2] - hands[..., :1, 2]) * depth[..., None]
    palm = player.between(0.06, 0.16, 1, 1, wobble=0.03)
    centre = player.between(0.35, 0.65, 1, 3, wobble=0.05) * (1, 0.75, 0)
    return np.asarray(hands * palm + centre, np.float32)
