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


def next_move_chances(pasts: Sequence[Sequence[Move]]) -> NDArray[np.float64]:
    """A row for each pupil: the chance of each of MOVES after theirs, which are oldest first."""
    played = [[*map(MOVES.index, moves[-_REMEMBERED:])] for moves in pasts]
    lengths = np.array([len(moves) for moves in played], np.intp)
    width = lengths.max(initial=0)
    # The first move stands in for the two before it, and pads all to one length.
    padded = [(moves[:1] or [0]) * (2 + width - len(moves)) + moves for moves in played]
    history = np.array(padded, np.intp).reshape(len(pasts), 2 + width)
    last, before_last = history[:, 1:], history[:, :-1]
    always = np.zeros_like(last)
    # For each account and each move, the coming one too: the situation, and where steps count from.
    situations = np.array([always, always, last, last * _CHOICES + before_last])
    origins = np.array([always, last, always, always])
    accounts, pupils = np.arange(len(situations))[:, None, None], np.arange(len(pasts))[:, None]

    counts = np.zeros((len(situations), len(pasts), _SITUATIONS, _CHOICES), np.intp)
    steps = (history[:, 2:] - origins[..., :-1]) % _CHOICES
    is_real = np.arange(width) >= width - lengths[:, None]
    np.add.at(counts, (accounts, pupils, situations[..., :-1], steps), is_real)

    # How much likelier each account makes the moves so far than chance does.
    fit = (_LOG_RISE[counts].sum(axis=3) - _LOG_RISE_OF_ALL[counts.sum(axis=3)]).sum(axis=2)
    trust = np.exp(fit + lengths * log(_CHOICES))[..., None]
    coming_steps = (np.arange(_CHOICES) - origins[..., -1:]) % _CHOICES
    expected = counts[accounts, pupils, situations[..., -1:], coming_steps] + _UNSEEN
    chances = (trust * expected / expected.sum(axis=2, keepdims=True)).sum(axis=0) + 1 / _CHOICES
    return np.asarray(chances / chances.sum(axis=1, keepdims=True))
