"""Buttons at the board's edges, which an artist presses by holding the cursor still on one."""

from typing import NamedTuple

from game_rules.games.air_art.views import AirPaletteView
from game_rules.ink.brush import Grip, Pen
from game_rules.ink.canvas import BOARD_HEIGHT, BOARD_WIDTH, PALETTE, PAPER

HOLD_MS = 900
RADIUS = 50
_INSET = RADIUS + 6
"""A hand beyond the board leaves the cursor on its very edge, and that must press nothing."""
_LEFT_BEYOND = RADIUS + 16
"""So that a tremble at a button's rim is not a second visit."""
_STILL_WITHIN = 30


class AirButton(NamedTuple):
    x: float
    y: float
    colour: int | None
    """None for Undo."""


def _in_two_columns(colours: list[int | None]) -> list[AirButton]:
    rows = len(colours) // 2
    heights = [(row + 0.5) * BOARD_HEIGHT / rows for row in range(rows)]
    places = [(x, y) for x in (_INSET, BOARD_WIDTH - _INSET) for y in heights]
    return [AirButton(*place, colour) for place, colour in zip(places, colours, strict=True)]


_COLOURS = range(PAPER + 1, len(PALETTE))
# Undo is at the top, where no tired arm passes on its way down.
BUTTONS = _in_two_columns([*_COLOURS[:5], None, *_COLOURS[5:]])


class AirPalette:
    """A `Feed`, which tells the pages to show the buttons once a hand is drawing."""

    def __init__(self) -> None:
        self._colour: int | None = None
        self._visited: AirButton | None = None
        self._spent = False
        self._hold: tuple[complex, int] | None = None
        """Where the cursor came to rest, and when it will have been there for long enough."""
        self._sent: tuple[object, ...] = (None, None)

    def follow(self, pen: Pen, colour: int, now: int) -> AirButton | None:
        """The button that this frame presses. `colour` is the one in use."""
        self._colour = colour
        cursor = complex(pen.x, pen.y)
        if not (self._visited and _distance(self._visited, cursor) <= _LEFT_BEYOND):
            self._visited = next((b for b in BUTTONS if _distance(b, cursor) <= RADIUS), None)
            self._spent, self._hold = False, None
        # A stroke that ends on a button does not press it either.
        self._spent |= pen.grip is not Grip.LIFTED
        if self._spent or not self._visited:
            self._hold = None
        elif not self._hold or abs(cursor - self._hold[0]) > _STILL_WITHIN:
            self._hold = cursor, now + HOLD_MS
        elif now >= self._hold[1]:
            self._spent, self._hold = True, None
            return self._visited
        return None

    def let_go(self) -> None:
        """The visit goes on, so a hand that is lost for a moment does not press twice."""
        self._hold = None

    def snapshot(self) -> AirPaletteView:
        held = BUTTONS.index(self._visited) if self._visited and self._hold else None
        ends_ms = self._hold[1] if self._hold else None
        return AirPaletteView(colour=self._colour, held=held, ends_ms=ends_ms)

    def drain(self) -> AirPaletteView | None:
        sent, self._sent = self._sent, (self._colour, self._hold)
        return None if sent == self._sent else self.snapshot()


def _distance(button: AirButton, cursor: complex) -> float:
    return abs(complex(button.x, button.y) - cursor)
