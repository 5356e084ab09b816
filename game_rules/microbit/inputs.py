"""What a pupil can do with a micro:bit."""

from dataclasses import dataclass
from enum import IntEnum


class Choice(IntEnum):
    """The three gestures in the order they were recorded, or the buttons A, B and both.

    They mean rock, paper and scissors in a throw, and left, right and send in a pick.
    """

    FIRST = 0
    SECOND = 1
    THIRD = 2


@dataclass(frozen=True, slots=True)
class Tilt:
    """Streamed in brush mode, about ten times a second. One that is lost is not sent again."""

    microbit: str
    x_g: float
    """Positive when the right edge is lower."""
    y_g: float
    """Positive when the edge with the pins is lower."""
    a_held: bool
    b_held: bool
