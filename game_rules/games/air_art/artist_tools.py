"""A board with an artist at it: hand, mouse and toolbar all end up here as marks.

A mark has the time at which its input was made, however late that arrives. That is also how the
artist's page knows which of its provisional ink the mark replaces.
"""

from collections.abc import Sequence

from game_rules.games.air_art.actions import Clear, PickBrush, Undo
from game_rules.games.air_art.air_palette import AirPalette
from game_rules.ink.brush import Brush, Grip, Pen
from game_rules.ink.canvas import (
    BOARD_HEIGHT,
    BOARD_WIDTH,
    BRUSH_WIDTHS,
    ERASER_FACTOR,
    PAPER,
    Canvas,
    Mark,
    Op,
)
from game_rules.ink.pen_mapping import pen_mapping
from game_rules.latest_message import LatestMessage
from game_rules.model import BaseTool
from game_rules.protocol.frames import Pointer, Sighting
from game_rules.refusal import Refusal
from game_rules.round import Feed

LONGEST_LEAD_MS = 2_500
"""A page's clock runs on while a busy server's stands still. Any further ahead, it is wrong."""
LONGEST_DELAY_MS = 20_000
"""No socket outlasts so long a stall, so an older time is also from a wrong clock."""
STILL_POINTER_MS = 5_000
"""After this a hand may take over, or a page that was reloaded in mid-stroke would shut it out."""


class ArtistTools:
    def __init__(self, canvas: Canvas, *, mirrored: bool = False) -> None:
        self.canvas = canvas
        self.picked = PickBrush()
        self._air_palette = AirPalette()
        self._mapping = LatestMessage(pen_mapping(None, mirrored=mirrored))
        self._mirrored = mirrored
        self._frame_height: float | None = None
        self._brush = Brush()
        self._last = Mark(Op.AWAY, 0)
        self._pointer_stroke = 0
        """Its number while a finger or mouse is down."""
        self._cut_ms = 0
        """What was made before this leaves no ink."""

    @property
    def cues(self) -> Sequence[Feed]:
        """What whoever draws needs besides the ink."""
        return self._air_palette, self._mapping

    def follow_hand(self, sighting: Sighting, now: int, *, inking: bool) -> BaseTool | None:
        """Returns the tool that the hand has pressed from the air, for the room to pass back."""
        at_ms = _believed(sighting.stage_ms, now)
        if sighting.frame_height != self._frame_height:
            self._frame_height = sighting.frame_height
            self._mapping.set(pen_mapping(sighting.frame_height, mirrored=self._mirrored))
        pen = self._brush.follow(sighting)
        if self._pointer_stroke:
            if not pen or at_ms - self._last.at_ms < STILL_POINTER_MS:
                return None  # The hand on the mouse is often in the camera's view too.
            self._lift(at_ms)
        if not pen:
            self._lift(at_ms)
            return None
        pen = self._twisted(pen)
        self._move(pen, at_ms, inking)
        if not (inking and (button := self._air_palette.follow(pen, self.picked.colour, at_ms))):
            return None
        if button.colour is None:
            return Undo(at_ms=at_ms)
        return PickBrush(colour=button.colour, size=self.picked.size)

    def use(self, tool: BaseTool | Pointer, now: int, *, inking: bool = True) -> None:
        match tool:
            case Pointer(stamp=stamp):
                self._follow_pointer(tool, _believed(stamp.at_ms if stamp else None, now), inking)
            case Undo():
                self._add(Mark(Op.UNDO, _believed(tool.at_ms, now)))
            case Clear():
                self._add(Mark(Op.CLEAR, _believed(tool.at_ms, now)))
            case PickBrush():
                self.picked = tool
            case _:
                raise Refusal("not_now")

    def interrupt(self, now: int) -> None:
        """Lifts the pen, and spoils any ink that is still on its way."""
        self._cut_ms = now
        self._lift(now)

    def blank(self, now: int) -> None:
        self._cut_ms = now
        self._add(Mark(Op.CLEAR, now))

    def _follow_pointer(self, pointer: Pointer, at_ms: int, inking: bool) -> None:
        stroke = pointer.stamp.stroke if pointer.stamp else 1
        grip = Grip.PAINTING if pointer.pressed else Grip.LIFTED
        continues = stroke == self._pointer_stroke
        pen = Pen(pointer.x * BOARD_WIDTH, pointer.y * BOARD_HEIGHT, grip, continues)
        self._pointer_stroke = stroke if pointer.pressed else 0
        self._air_palette.let_go()
        self._move(self._twisted(pen), at_ms, inking)

    def _lift(self, at_ms: int) -> None:
        self._pointer_stroke = 0
        self._air_palette.let_go()
        if self._last.op is not Op.AWAY:
            self._add(Mark(Op.AWAY, at_ms))

    def _twisted(self, pen: Pen) -> Pen:
        return pen._replace(x=BOARD_WIDTH - pen.x) if self._mirrored else pen

    def _move(self, pen: Pen, at_ms: int, inking: bool) -> None:
        colour = PAPER if pen.grip is Grip.ERASING else self.picked.colour
        width = BRUSH_WIDTHS[self.picked.size] * (ERASER_FACTOR if colour == PAPER else 1)
        last = self._last
        in_stroke = last.op in (Op.START, Op.LINE) and (last.colour, last.width) == (colour, width)
        if pen.grip is Grip.LIFTED or not inking or at_ms < self._cut_ms:
            op = Op.HOVER
        else:
            op = Op.LINE if in_stroke and pen.continues else Op.START
        if op is not Op.HOVER and self.canvas.is_full:
            # The artist's page takes back the ink that it drew ahead only once it has an answer.
            self._add(Mark(Op.HOVER, at_ms, pen.x, pen.y, colour, width))
        self._add(Mark(op, at_ms, pen.x, pen.y, colour, width))

    def _add(self, mark: Mark) -> None:
        self.canvas.add(mark)
        self._last = mark


def _believed(claimed_ms: int | None, now: int) -> int:
    if claimed_ms is not None and -LONGEST_DELAY_MS <= claimed_ms - now <= LONGEST_LEAD_MS:
        return claimed_ms
    return now
