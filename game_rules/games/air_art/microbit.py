"""With a micro:bit, an artist tilts to draw and a guesser picks from the multiple choice."""

from collections.abc import Sequence
from string import ascii_uppercase

from game_rules.games.air_art.actions import Choose
from game_rules.games.air_art.tilt import TiltBrush
from game_rules.games.air_art.views import SketchpadView, TurnView
from game_rules.microbit.controls import Controls, Picker
from game_rules.microbit.inputs import Choice, Tilt
from game_rules.microbit.orders import Icon, Mode, Order
from game_rules.model import BaseTool
from game_rules.protocol.frames import Pointer


class ArtControls(Controls[TurnView | SketchpadView]):
    def __init__(self) -> None:
        self._brush = TiltBrush()
        self._picker: Picker | None = None

    def order(self, stage: TurnView | SketchpadView, origin_ms: int) -> Order:
        if stage.brush:
            return Order(Mode.BRUSH)
        if picker := self._open_picker(stage):
            return picker.order
        if isinstance(stage, TurnView) and stage.guessing.points is not None:
            return Order(show=Icon.HAPPY if stage.guessing.points else Icon.SAD)
        return Order()

    def choose(self, stage: TurnView | SketchpadView, choice: Choice, at_ms: int) -> Choose | None:
        picker = self._open_picker(stage)
        return Choose(choice=picker.place) if picker and picker.sends(choice) else None

    def tilt(
        self, stage: TurnView | SketchpadView, tilt: Tilt, now_ms: float
    ) -> Sequence[BaseTool | Pointer]:
        return self._brush.follow(tilt, stage.brush, now_ms) if stage.brush else ()

    def _open_picker(self, stage: TurnView | SketchpadView) -> Picker | None:
        if not (isinstance(stage, TurnView) and stage.choices):
            return None
        if stage.guessing.part != "guesser" or stage.guessing.points is not None:
            return None
        self._picker = self._picker or Picker(ascii_uppercase[: len(stage.choices)])
        return self._picker
