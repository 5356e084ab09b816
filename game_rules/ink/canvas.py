"""A board's ink, kept in the binary form in which it is sent and logged."""

import struct
from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from game_rules import limits
from game_rules.refusal import Refusal

BOARD_WIDTH = 800
BOARD_HEIGHT = 600
STEPS_IN_A_PIXEL = 16
BRUSH_WIDTHS = (7, 16, 30)
ERASER_FACTOR = 3
PAPER = 0
PALETTE = {
    "paper": "#ffffff",
    "black": "#1d1b3a",
    "red": "#e5383b",
    "orange": "#f77f00",
    "yellow": "#fcc419",
    "green": "#2f9e44",
    "blue": "#1c7ed6",
    "purple": "#8e44d0",
    "pink": "#f783ac",
    "brown": "#8a5a2b",
}

_MARK = struct.Struct("<BBBHHI")


class Op(IntEnum):
    START = 0
    """Begins a stroke."""
    LINE = 1
    HOVER = 2
    """Moves the cursor and leaves no ink."""
    AWAY = 3
    UNDO = 4
    CLEAR = 5


class Mark(NamedTuple):
    op: Op
    at_ms: int
    x: float = 0
    y: float = 0
    colour: int = PAPER
    width: int = 0

    def encode(self) -> bytes:
        x, y = round(self.x * STEPS_IN_A_PIXEL), round(self.y * STEPS_IN_A_PIXEL)
        return _MARK.pack(self.op, self.colour, self.width, x, y, self.at_ms & 0xFFFFFFFF)


def decode_marks(data: bytes) -> Iterator[Mark]:
    for op, colour, width, x, y, at_ms in _MARK.iter_unpack(data):
        yield Mark(Op(op), at_ms, x / STEPS_IN_A_PIXEL, y / STEPS_IN_A_PIXEL, colour, width)


class Canvas:
    """A `Feed` whose messages are the board's number and then a run of marks."""

    def __init__(self, number: int, *, recorded: bool) -> None:
        self.number = number
        self.recording = bytearray()
        """Every mark, whatever was undone, cleared or faded."""
        self.latest_ms = 0
        """The time of the last mark."""
        self._recorded = recorded
        self._strokes: list[bytearray] = []
        self._points = 0
        self._unsent = bytearray()
        self._without_cursor: InkOnly | None = None

    @property
    def without_cursor(self) -> InkOnly:
        self._without_cursor = self._without_cursor or InkOnly(self)
        return self._without_cursor

    @property
    def is_full(self) -> bool:
        return self._points >= limits.POINTS_ON_BOARD

    def add(self, mark: Mark) -> None:
        """Marks never go back in time, so one that would is put at the time of the last."""
        if mark.at_ms < self.latest_ms:
            mark = mark._replace(at_ms=self.latest_ms)
        data = mark.encode()
        match mark.op:
            case Op.START | Op.LINE:
                if self.is_full:
                    raise Refusal("board_full", limits.POINTS_ON_BOARD)
                if mark.op is Op.START:
                    self._strokes.append(bytearray())
                self._strokes[-1] += data
                self._points += 1
            case Op.UNDO if self._strokes:
                self._points -= len(self._strokes.pop()) // _MARK.size
            case Op.CLEAR:
                self._strokes.clear()
                self._points = 0
        self.latest_ms = mark.at_ms
        self._unsent += data
        if self._without_cursor:
            self._without_cursor.add(mark, data)
        if self._recorded:
            self.recording += data

    @property
    def strokes(self) -> Sequence[bytearray]:
        """Those that have not been undone or cleared, the eraser's among them."""
        return self._strokes

    def snapshot(self) -> bytes:
        """Its clear has the last mark's time, which tells an artist how much has arrived."""
        clear = Mark(Op.CLEAR, self.latest_ms).encode()
        return b"".join((bytes([self.number]), clear, *self._strokes))

    def drain(self) -> bytes:
        return _drained(self.number, self._unsent)


class InkOnly:
    """A board's feed for guessers. A lifted pen could spell the word, and would fill the Wi-Fi."""

    def __init__(self, board: Canvas) -> None:
        self.number = board.number
        self._board = board
        self._unsent = bytearray()
        self._pen_is_down = False

    def add(self, mark: Mark, data: bytes) -> None:
        if mark.op not in (Op.HOVER, Op.AWAY):
            self._unsent += data
        elif self._pen_is_down:
            self._unsent += Mark(Op.AWAY, mark.at_ms).encode()
        self._pen_is_down = mark.op <= Op.LINE

    def snapshot(self) -> bytes:
        return self._board.snapshot()

    def drain(self) -> bytes:
        return _drained(self.number, self._unsent)


def _drained(number: int, unsent: bytearray) -> bytes:
    message = bytes([number]) + unsent if unsent else b""
    unsent.clear()
    return message
