"""The figures that are always reported together. A share of nothing is None: "not available"."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self

from game_rules.hands.reading import Move
from game_rules.throws.moves import MOVES

CHANCE = 1 / len(MOVES)


class Share(NamedTuple):
    part: int
    whole: int

    @property
    def value(self) -> float | None:
        return self.part / self.whole if self.whole else None


@dataclass(frozen=True, slots=True)
class Score:
    counts: Counter[tuple[Move, Move | None]]
    """How often each move played met each prediction, where None is no prediction."""

    @classmethod
    def of(cls, attempts: Iterable[tuple[Move, Move | None]]) -> Self:
        """From (played, predicted) pairs."""
        return cls(Counter(attempts))

    def __add__(self, other: Score) -> Score:
        return Score(self.counts + other.counts)

    @property
    def coverage(self) -> Share:
        """Predictions of attempts."""
        return Share(sum(map(sum, self.confusion)), self.counts.total())

    @property
    def accuracy(self) -> Share:
        """Right of predictions."""
        return Share(sum(self.counts[move, move] for move in MOVES), self.coverage.part)

    @property
    def named(self) -> Share:
        """Right of attempts, so that no prediction counts as wrong."""
        return Share(self.accuracy.part, self.counts.total())

    @property
    def confusion(self) -> list[list[int]]:
        """Moves played in rows and predictions in columns, both in the order of MOVES."""
        return [[self.counts[played, predicted] for predicted in MOVES] for played in MOVES]

    def always(self, move: Move | None) -> Share:
        """How always guessing one move would have done, on the attempts that were predicted."""
        if move is None:
            return Share(0, 0)
        return Share(sum(self.confusion[MOVES.index(move)]), self.coverage.part)


def commonest(moves: Iterable[Move]) -> Move | None:
    """The move played most, the earliest of MOVES on a tie, or None if there are none."""
    played = list(moves)
    return max(MOVES, key=played.count) if played else None
