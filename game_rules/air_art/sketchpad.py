"""Free drawing in the lobby. A pupil's board is private; the teacher's shows on the screen."""

from collections.abc import Mapping, Sequence

from game_rules.air_art.actions import Practise
from game_rules.air_art.easel import Easel
from game_rules.air_art.ink import Board
from game_rules.air_art.views import SketchpadView
from game_rules.game import CameraOrder, Feed, Stage, Viewer
from game_rules.model import Model, SeatId
from game_rules.protocol.frames import Pointer, Sighting
from game_rules.refusal import Refusal


class Sketchpad(Stage):
    def __init__(self) -> None:
        # The teacher and the screen have no seat, so they share the easel under None.
        self._easels: dict[SeatId | None, Easel] = {}

    def view(self, viewer: Viewer, names: Mapping[SeatId, str]) -> SketchpadView | None:
        if not (easel := self._easels.get(viewer.seat)):
            return None
        return SketchpadView(brush=None if viewer.role == "screen" else easel.picked)

    def feeds(self, viewer: Viewer) -> Sequence[Feed]:
        easel = self._easels.get(viewer.seat)
        return [easel.board] if easel else []

    def camera_order(self, viewer: Viewer) -> CameraOrder | None:
        return CameraOrder() if viewer.role != "screen" and viewer.seat in self._easels else None

    def sense(self, viewer: Viewer, sighting: Sighting, now: int) -> None:
        if easel := self._easels.get(viewer.seat):
            easel.follow_hand(sighting, now, inking=True)

    def point(self, viewer: Viewer, pointer: Pointer, now: int) -> None:
        if easel := self._easels.get(viewer.seat):
            easel.follow_pointer(pointer, now, inking=True)

    def use(self, viewer: Viewer, tool: Model, now: int) -> None:
        match tool:
            case Practise(on=True):
                self._easels.setdefault(viewer.seat, Easel(Board(0, recorded=False)))
            case Practise():
                self._easels.pop(viewer.seat, None)
            case _ if viewer.seat in self._easels:
                self._easels[viewer.seat].use(tool, now)
            case _:
                raise Refusal("not_now")
