"""What the server can tell a micro:bit to do and to show."""

from dataclasses import dataclass
from enum import IntEnum


class Mode(IntEnum):
    IDLE = 0
    """Nothing is sent. The pupil may train the micro:bit and try out their gestures."""
    THROW = 1
    """Gestures and buttons are sent, and the cue is shown."""
    PICK = 2
    """Gestures and buttons are sent. The server keeps the current pick, and shows it."""
    BRUSH = 3
    """Tilt and held buttons are streamed."""
    RELEASED = 4
    """Sent by `Radio.release`."""


class Icon(IntEnum):
    """Pictures that a micro:bit can show, in the order of the firmware's own list."""

    DEFAULT = 0
    """The cue if there is one, the tilt when brushing, and otherwise a dot."""
    ROCK = 1
    PAPER = 2
    SCISSORS = 3
    TICK = 4
    CROSS = 5
    HAPPY = 6
    SAD = 7
    TEN = 8


Glyph = Icon | str | int
"""An icon, one printable ASCII character such as "A", "=" or "?", or a number from 0 to 10."""


@dataclass(frozen=True, slots=True)
class Cue:
    """A throw's schedule, on the server's clock. The micro:bit gets ready, moves, then reveals."""

    move_ms: float
    reveal_ms: float


@dataclass(frozen=True, slots=True)
class Order:
    """All that a micro:bit should be doing now. A later order replaces it whole."""

    mode: Mode = Mode.IDLE
    show: Glyph = Icon.DEFAULT
    cue: Cue | None = None
    show_pattern: bool = False
    """The bars by which it was claimed. The first release's firmware ignores this."""

    def __post_init__(self) -> None:
        glyph_code(self.show)


def glyph_code(glyph: Glyph) -> int:
    if isinstance(glyph, Icon):
        return glyph.value
    text = str(glyph)
    if text == "10":
        return Icon.TEN.value
    if len(text) == 1 and " " <= text <= "~":
        return ord(text)
    raise ValueError(f"A micro:bit cannot show {glyph!r}.")
