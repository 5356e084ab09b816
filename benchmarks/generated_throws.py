"""A class's throws, from the generator that the machine was trained on. None is a real throw."""

import numpy as np
from numpy.typing import NDArray

from game_rules.hands.landmarks import Points
from game_rules.throws.moves import MOVES
from lab.hands.synthetic import synthetic
from lab.throws.generator import generated
from lab.throws.joints import real_poses
from lab.throws.styles import Styles
from lab.throws.validation import ROUNDS


def class_throws(
    rounds: int, pupils: int, times_ms: NDArray[np.float64]
) -> tuple[NDArray[np.intp], Points]:
    """By round and pupil: a move chosen at random, and the hand at each time from the reveal.

    Each pupil has a style of their own, and a quarter of them throw early or late.
    """
    rng = np.random.default_rng(0)
    poses, moves = (
        real_poses(synthetic(1000, rng), rng),
        rng.integers(len(MOVES), size=rounds * pupils),
    )
    styles = Styles(np.tile(np.arange(pupils), rounds), rng)
    throws = generated(
        poses, moves, np.tile(times_ms, (len(moves), 1)), styles, ROUNDS.off_beat_share
    )
    return moves.reshape(rounds, pupils), throws.hands.reshape(rounds, pupils, -1, 21, 3)
