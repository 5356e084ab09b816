"""Where a hand is, how near and which way up: all that the choice between hands looks at."""

import math
import struct
from dataclasses import dataclass
from typing import Self

from game_rules.protocol.frames import HAND_BYTES, LANDMARK_SCALE, HandsFrame

UPRIGHT = math.cos(math.radians(60))
HANGING = math.cos(math.radians(120))
LOW = 0.67
"""Laps and desks are further down the picture than this."""

# The wrist, and the index, middle and little knuckles. For so few points NumPy is slower.
_CORNERS = struct.Struct("<3h24x3h18x3h42x3h")
_LENGTH_IN_WIDTHS = 1.4
# A palm that points at the camera is short in the picture, and its direction there means little.
_SHORTEST_IN_PICTURE = 0.7


@dataclass(slots=True)
class Palm:
    index: int
    """Among the hands of its frame."""
    centre: complex
    """In the frame's pixels."""
    size_px: float
    """From wrist to knuckles."""
    up: float
    """1 where it points straight up, 0 sideways or at the camera, and -1 down."""
    is_low: bool

    @classmethod
    def of(cls, frame: HandsFrame, index: int) -> Self:
        x, y, z, index_x, index_y, index_z, top_x, top_y, top_z, little_x, little_y, little_z = (
            _CORNERS.unpack_from(frame.landmarks, index * HAND_BYTES)
        )
        wide, high = frame.width / LANDMARK_SCALE, frame.height / LANDMARK_SCALE
        rise = (y - top_y) * high
        in_picture = math.hypot((top_x - x) * wide, rise)
        width = math.hypot(
            (index_x - little_x) * wide, (index_y - little_y) * high, (index_z - little_z) * wide
        )
        size = max(math.hypot(in_picture, (top_z - z) * wide), _LENGTH_IN_WIDTHS * width, 1)
        centre = complex((x + top_x) * wide, (y + top_y) * high) / 2
        up = rise / max(in_picture, _SHORTEST_IN_PICTURE * size)
        return cls(index, centre, size, up, centre.imag > LOW * frame.height)

    @property
    def is_raised(self) -> bool:
        return self.up > (UPRIGHT if self.is_low else HANGING)

    def palms_from(self, other: Palm) -> float:
        return abs(self.centre - other.centre) / max(self.size_px, other.size_px)
