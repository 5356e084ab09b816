"""Turns a hand in front of a camera into a pen on the board."""

from enum import Enum, auto
from typing import NamedTuple

from game_rules.hands.landmarks import INDEX_KNUCKLE, MIDDLE_KNUCKLE, Points
from game_rules.hands.reading import Reading
from game_rules.ink.canvas import BOARD_HEIGHT, BOARD_WIDTH, BRUSH_WIDTHS
from game_rules.ink.smoothing import OneEuro
from game_rules.protocol.camera_order import CameraOrder, Span
from game_rules.protocol.frames import Sighting

PINCH_ENDS = 0.3
OPEN_PALM = 0.6
ERASE_DWELL_MS = 350
LOST_AFTER_MS = 450
LONGEST_STEP = BOARD_WIDTH * 0.6
"""Any further in one frame, and the tracker has jumped to another hand."""
REACH = 0.55
"""The share of the camera's frame that spans the board."""

ONE_HAND = CameraOrder(
    spans=[Span(from_ms=0, gap_ms=55)], stir=BRUSH_WIDTHS[1] * REACH / BOARD_WIDTH
)
"""On a crowded server, every other frame will do for a hand that moves under a brush's width."""

# Fingertips travel as a pinch opens and closes, which would hook each end of a stroke. The index
# and middle knuckles stay put, and their mean is steadier than either.
ANCHOR_KNUCKLES = (INDEX_KNUCKLE, MIDDLE_KNUCKLE)
# Knuckles ride below the fingers, which must stay in the frame at the top of the board.
_CENTRE_OF_FRAME = 0.55


class Grip(Enum):
    LIFTED = auto()
    PAINTING = auto()
    ERASING = auto()


class Pen(NamedTuple):
    x: float
    y: float
    grip: Grip
    continues: bool = True
    """False where a line from the last position would cross a gap."""


class Brush:
    def __init__(self) -> None:
        self._cursor: OneEuro | None = None
        self._seen_ms = 0.0
        self._grip = Grip.LIFTED
        self._palm_since_ms: float | None = None

    @property
    def dwell_ms(self) -> float:
        """How long the palm had been open when the hand was last seen."""
        return 0 if self._palm_since_ms is None else self._seen_ms - self._palm_since_ms

    def follow(self, sighting: Sighting) -> Pen | None:
        """Where the pen is now, or None if there is no hand."""
        if not sighting.readings:
            self._cursor = None
            return None
        target = board_position(sighting.hands[0], sighting.frame_height)
        elapsed_ms = sighting.captured_ms - self._seen_ms
        self._seen_ms = sighting.captured_ms

        cursor = self._cursor
        if cursor and abs(elapsed_ms) <= LOST_AFTER_MS and _is_in_step(cursor.position, target):
            position, continues = cursor.follow(target, max(elapsed_ms, 1) / 1000), True
        else:
            self._cursor, self._grip, self._palm_since_ms = OneEuro(target), Grip.LIFTED, None
            position, continues = target, False

        self._grip = self._next_grip(sighting.readings[0], sighting.captured_ms)
        x = min(max(position.real, 0), BOARD_WIDTH)
        y = min(max(position.imag, 0), BOARD_HEIGHT)
        return Pen(x, y, self._grip, continues)

    def _next_grip(self, reading: Reading, now_ms: float) -> Grip:
        if reading.is_pinch or (self._grip is Grip.PAINTING and reading.pinch >= PINCH_ENDS):
            self._palm_since_ms = None
            return Grip.PAINTING
        if reading.palm < OPEN_PALM:
            self._palm_since_ms = None
            return Grip.LIFTED
        if self._palm_since_ms is None:
            self._palm_since_ms = now_ms
        return Grip.ERASING if now_ms - self._palm_since_ms >= ERASE_DWELL_MS else Grip.LIFTED


def board_position(hand: Points, frame_height: float) -> complex:
    first, second = (complex(hand.item(index, 0), hand.item(index, 1)) for index in ANCHOR_KNUCKLES)
    return on_board((first + second) / 2, frame_height)


def on_board(point: complex, frame_height: float) -> complex:
    """Maps the middle of the frame onto the board, as in a mirror, with one scale for both axes."""
    offset = point - complex(0.5, _CENTRE_OF_FRAME * frame_height)
    scale = max(BOARD_WIDTH, BOARD_HEIGHT / frame_height) / REACH
    return complex(BOARD_WIDTH / 2 - offset.real * scale, BOARD_HEIGHT / 2 + offset.imag * scale)


def _is_in_step(position: complex, target: complex) -> bool:
    return abs(target - position) <= LONGEST_STEP
