"""The three moves in their fixed order, and a guess at one."""

from typing import Literal, NamedTuple

from game_rules.hands.reading import Move

MOVES: tuple[Move, ...] = ("rock", "paper", "scissors")
"""The order of every table and array of moves. Each is beaten by the next."""

Basis = Literal["motion", "habit"]


class Prediction(NamedTuple):
    move: Move
    by: Basis
    """Motion only where the hand alone pointed plainly to this move."""

    confidence: float
    """The estimated chance that the guess is right."""
