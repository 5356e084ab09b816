"""What one hand shows. The count, the move and the open palm all follow from its five fingers."""

from dataclasses import dataclass
from typing import Literal

Move = Literal["rock", "paper", "scissors"]

MOVE_FINGERS: dict[Move, tuple[bool, ...]] = {
    "rock": (False, False, False, False),
    "paper": (True, True, True, True),
    "scissors": (True, True, False, False),
}
"""Which fingers each move raises, from index to little. The thumb is free."""

PINCH_FROM = 0.5
CURLED_PINCH_FROM = 0.85
"""With the other fingers curled. In a small fist, MediaPipe may draw the index along the thumb."""

# Two answers are too close to call when their evidence differs by less than this much of a finger.
_TOO_CLOSE = 0.1


@dataclass(frozen=True, slots=True)
class Reading:
    raised: tuple[float, ...]
    """The probability that each of the five fingers is raised, thumb first."""

    pinch: float
    """The probability that the thumb and index tips are pressed together."""

    @property
    def is_pinch(self) -> bool:
        return self.pinch >= (PINCH_FROM if max(self.raised[2:]) > 0.5 else CURLED_PINCH_FROM)

    @property
    def palm(self) -> float:
        """How surely this is an open palm, from 0 to 1; it is one from 0.6."""
        return min(*self.raised[1:], 1 - self.pinch)

    @property
    def count(self) -> int | None:
        """How many fingers are raised, or None if unsure."""
        if any(abs(2 * finger - 1) < _TOO_CLOSE for finger in self.raised):
            return None
        return sum(finger > 0.5 for finger in self.raised)

    @property
    def move(self) -> Move | None:
        """The nearest move, or None for a hand that lies between two, such as a pointing one."""
        _, index, middle, ring, little = self.raised
        # How many fingers are expected to differ from each move's.
        distances: list[tuple[float, Move]] = [
            (abs(index - a) + abs(middle - b) + abs(ring - c) + abs(little - d), move)
            for move, (a, b, c, d) in MOVE_FINGERS.items()
        ]
        (nearest, move), (second, _), _ = sorted(distances)
        return None if second - nearest < _TOO_CLOSE else move


UNSURE = Reading(raised=(0.5,) * 5, pinch=0.0)
"""The reading of landmarks that are no hand."""
