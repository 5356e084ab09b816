"""What one hand shows. The count, the move and the open palm all follow from its five fingers."""

from dataclasses import dataclass
from typing import Literal

Move = Literal["rock", "paper", "scissors"]

# A finger whose probability is this close to a half is neither up nor down.
DOUBT = 0.05

_MOVES: dict[tuple[bool, ...], Move] = {
    (False, False, False, False): "rock",
    (True, True, True, True): "paper",
    (True, True, False, False): "scissors",
}


@dataclass(frozen=True, slots=True)
class Reading:
    raised: tuple[float, ...]
    """The probability that each of the five fingers is raised, thumb first."""

    pinch: float
    """The probability that the thumb and index tips are pressed together; 0.5 decides."""

    @property
    def palm(self) -> float:
        """How surely this is an open palm, from 0 to 1; it is one from 0.6."""
        return min(*self.raised[1:], 1 - self.pinch)

    @property
    def count(self) -> int | None:
        """How many fingers are raised, or None if unsure."""
        if any(abs(finger - 0.5) < DOUBT for finger in self.raised):
            return None
        return sum(finger > 0.5 for finger in self.raised)

    @property
    def move(self) -> Move | None:
        """The rock, paper or scissors shown, or None if unsure. The thumb is free."""
        if self is UNSURE:
            return None
        return _MOVES.get(tuple(finger > 0.5 for finger in self.raised[1:]))


UNSURE = Reading(raised=(0.5,) * 5, pinch=0.0)
"""The reading of landmarks that are no hand."""
