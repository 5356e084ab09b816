"""Hands as joint angles, so that a blend of two poses curls as a finger does.

Joints are shaped (..., 5, 4, 3): for each finger its base, then its three bones. A bone is its bend
towards the palm, its lean towards the thumb, both in radians, and its length. The thumb turns
too little for that to matter, so its bones stay plain vectors.
"""

import numpy as np
from numpy.random import Generator

from game_rules.errors import UserError
from game_rules.hands.landmarks import FINGERS, LANDMARKS
from game_rules.hands.reading import MOVE_FINGERS
from game_rules.hands.recogniser import PINCH
from lab.hands.distortion import distorted
from lab.hands.examples import Array, Examples, in_palm_frame, joined, length
from lab.hands.grafting import grafted
from lab.hands.synthetic import synthetic

_FURTHEST_BACK = np.radians(70)
_GRAFTED, _SYNTHETIC = 30_000, 15_000
_DISTORTED_SHARE = 0.4


def real_poses(real: Examples, rng: Generator) -> list[Array]:
    """Joints of each move, made only of these hands' fingers."""
    return _by_move(_with_grafts(real, _GRAFTED // 10, rng))


def varied_poses(real: Examples, rng: Generator) -> list[Array]:
    """The same, widened with synthetic hands, other proportions and a tracker's errors."""
    hands, targets = joined([real, _with_grafts(real, _GRAFTED, rng), synthetic(_SYNTHETIC, rng)])
    rows = rng.random(len(hands)) < _DISTORTED_SHARE
    hands[rows] = in_palm_frame(distorted(hands[rows], rng))
    return _by_move(Examples(hands, targets))


def _with_grafts(real: Examples, count: int, rng: Generator) -> Examples:
    if not len(real.hands):
        raise UserError("No hand there has a label that fits it; give poses with fingers or rps.")
    return joined([real, grafted(real, count, rng)])


def _by_move(examples: Examples) -> list[Array]:
    hands, targets = examples
    poses = [
        to_joints(hands[(targets[:, 1:PINCH] == raised).all(axis=1) & (targets[:, PINCH] != 1)])
        for raised in MOVE_FINGERS.values()
    ]
    if not all(map(len, poses)):
        raise UserError("Those poses cannot make all three moves; add fists and open hands.")
    return poses


def to_joints(hands: Array) -> Array:
    """From (n, 21, 3) hands in the palm's frame."""
    joints = np.diff(hands[:, FINGERS], axis=2, prepend=0)
    bones = joints[:, 1:, 1:]
    x, y, z = np.moveaxis(bones, -1, 0)
    bend = (np.arctan2(z, y) + _FURTHEST_BACK) % (2 * np.pi) - _FURTHEST_BACK
    bend[..., 1:] = np.unwrap(bend[..., 1:])
    joints[:, 1:, 1:] = np.stack([bend, np.arctan2(x, np.hypot(y, z)), length(bones)], axis=-1)
    return joints.astype(np.float32)


def to_hands(joints: Array) -> Array:
    bend, lean, size = np.moveaxis(joints[..., 1:, 1:, :], -1, 0)
    along = size * np.cos(lean)
    steps = joints.copy()
    steps[..., 1:, 1:, :] = np.stack(
        [size * np.sin(lean), along * np.cos(bend), along * np.sin(bend)], axis=-1
    )
    hands = np.zeros((*joints.shape[:-3], LANDMARKS, 3), dtype=np.float32)
    hands[..., FINGERS, :] = steps.cumsum(axis=-2)
    return hands
