"""What a pupil's earlier moves say about the next.

Several accounts of the pupil compete: no habit, a favourite move, a favourite step from the last
move, and a move that follows from the last one or two. Each is trusted as far as it would have
foretold the moves so far, so a pupil who plays at random is not credited with a pattern.
"""

from collections.abc import Sequence
from math import lgamma, log

import numpy as np
from numpy.typing import NDArray

from game_rules.hands.reading import Move
from game_rules.throws.moves import MOVES

# Pupils change their ways once they are found out.
_REMEMBERED = 30

_UNSEEN = 0.7
"""The count that every move starts with, in every situation."""

_CHOICES = len(MOVES)
_SITUATIONS = _CHOICES**2
_LOG_RISE = np.array([lgamma(n + _UNSEEN) - lgamma(_UNSEEN) for n in range(_REMEMBERED + 1)])
_LOG_RISE_OF_ALL = np.array(
    [lgamma(n + _CHOICES * _UNSEEN) - lgamma(_CHOICES * _UNSEEN) for n in range(_REMEMBERED + 1)]
)


def next_move_chances(moves: Sequence[Move]) -> NDArray[np.float64]:
    """The chance of each of MOVES after these, which are oldest first."""
    played = [MOVES.index(move) for move in moves[-_REMEMBERED:]]
    if not played:
        return np.full(_CHOICES, 1 / _CHOICES)
    # The first move stands in for the two before it.
    history = np.array([played[0], played[0], *played])
    last, before_last = history[1:], history[:-1]
    always = np.zeros_like(last)
    # For each account and each move, the coming one too: the situation, and where steps count from.
    situations = np.array([always, always, last, last * _CHOICES + before_last])
    origins = np.array([always, last, always, always])
    accounts = np.arange(len(situations))[:, None]

    counts = np.zeros((len(situations), _SITUATIONS, _CHOICES), dtype=np.intp)
    steps = (history[2:] - origins[:, :-1]) % _CHOICES
    np.add.at(counts, (accounts, situations[:, :-1], steps), 1)

    # How much likelier each account makes the moves so far than chance does.
    fit = (_LOG_RISE[counts].sum(axis=2) - _LOG_RISE_OF_ALL[counts.sum(axis=2)]).sum(axis=1)
    trust = np.exp(fit + len(played) * log(_CHOICES))
    coming_steps = (np.arange(_CHOICES) - origins[:, -1:]) % _CHOICES
    expected = counts[accounts, situations[:, -1:], coming_steps] + _UNSEEN
    chances = trust @ (expected / expected.sum(axis=1, keepdims=True)) + 1 / _CHOICES
    return np.asarray(chances / chances.sum())
