"""A board with an artist at it: hand, mouse and toolbar all end up here as marks."""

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
from game_rules.model import BaseTool
from game_rules.protocol.frames import Pointer, Sighting
from game_rules.refusal import Refusal


class ArtistTools:
    def __init__(self, canvas: Canvas, *, mirrored: bool = False) -> None:
        self.canvas = canvas
        self.picked = PickBrush()
        self.air_palette = AirPalette()
        self._mirrored = mirrored
        self._brush = Brush()
        self._last = Mark(Op.AWAY, 0)
        self._pointer_down = False

    def follow_hand(self, sighting: Sighting, now: int, *, inking: bool) -> BaseTool | None:
        """Returns the tool that the hand has pressed from the air, for the room to pass back."""
        pen = self._brush.follow(sighting)
        if self._pointer_down:
            return None  # The hand on the mouse is often in the camera's view too.
        if not pen:
            self.lift(now)
            return None
        pen = self._twisted(pen)
        self._move(pen, now, inking)
        if not (inking and (button := self.air_palette.follow(pen, self.picked.colour, now))):
            return None
        if button.colour is None:
            return Undo()
        return PickBrush(colour=button.colour, size=self.picked.size)

    def follow_pointer(self, pointer: Pointer, now: int, *, inking: bool) -> None:
        grip = Grip.PAINTING if pointer.pressed else Grip.LIFTED
        pen = Pen(pointer.x * BOARD_WIDTH, pointer.y * BOARD_HEIGHT, grip, self._pointer_down)
        self._pointer_down = pointer.pressed
        self.air_palette.let_go()
        self._move(self._twisted(pen), now, inking)

    def use(self, tool: BaseTool | Pointer, now: int, *, inking: bool = True) -> None:
        match tool:
            case Pointer():
                self.follow_pointer(tool, now, inking=inking)
            case PickBrush():
                self.picked = tool
            case Undo():
                self._add(Mark(Op.UNDO, now))
            case Clear():
                self._add(Mark(Op.CLEAR, now))
            case _:
                raise Refusal("not_now")

    def lift(self, now: int) -> None:
        self._pointer_down = False
        self.air_palette.let_go()
        if self._last.op is not Op.AWAY:
            self._add(Mark(Op.AWAY, now))

    def _twisted(self, pen: Pen) -> Pen:
        return pen._replace(x=BOARD_WIDTH - pen.x) if self._mirrored else pen

    def _move(self, pen: Pen, now: int, inking: bool) -> None:
        colour = PAPER if pen.grip is Grip.ERASING else self.picked.colour
        width = BRUSH_WIDTHS[self.picked.size] * (ERASER_FACTOR if colour == PAPER else 1)
        last = self._last
        in_stroke = last.op in (Op.START, Op.LINE) and (last.colour, last.width) == (colour, width)
        if pen.grip is Grip.LIFTED or not inking:
            op = Op.HOVER
        else:
            op = Op.LINE if in_stroke and pen.continues else Op.START
        self._add(Mark(op, now, pen.x, pen.y, colour, width))

    def _add(self, mark: Mark) -> None:
        self.canvas.add(mark)
        self._last = mark
