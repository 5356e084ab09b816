"""A board for free drawing."""

from collections.abc import Sequence

from game_rules.games.air_art.artist_tools import ArtistTools
from game_rules.games.air_art.views import SketchpadView
from game_rules.ink.brush import ONE_HAND
from game_rules.ink.canvas import Canvas
from game_rules.model import BaseTool
from game_rules.protocol.camera_order import CameraOrder
from game_rules.protocol.frames import Pointer, Sighting
from game_rules.round import Feed, Stage, ViewContext, Viewer


class Sketchpad(Stage):
    def __init__(self) -> None:
        self._tools = ArtistTools(Canvas(0, recorded=False))

    def view(self, viewer: Viewer, context: ViewContext) -> SketchpadView:
        return SketchpadView(brush=None if viewer.role == "screen" else self._tools.picked)

    def feeds(self, viewer: Viewer, context: ViewContext) -> Sequence[Feed]:
        return [self._tools.canvas, *self._tools.cues]

    def camera_order(self, viewer: Viewer) -> CameraOrder:
        return ONE_HAND

    def sense(self, viewer: Viewer, sighting: Sighting, now: int) -> BaseTool | None:
        return self._tools.follow_hand(sighting, now, inking=True)

    def use(self, viewer: Viewer, tool: BaseTool | Pointer, now: int) -> None:
        self._tools.use(tool, now)
