"""What there is to do in the lobby. A pupil's activity is private; the teacher's is on the wall."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from game_rules.game import Feed, Stage, ViewContext, Viewer
from game_rules.games.air_art.sketchpad import Sketchpad
from game_rules.games.finger_maths.calculator import Calculator
from game_rules.model import Model, SeatId
from game_rules.protocol.camera_order import CameraOrder
from game_rules.protocol.frames import Pointer, Sighting
from game_rules.refusal import Refusal

_ACTIVITIES: Mapping[str, type[Sketchpad | Calculator]] = {
    "drawing": Sketchpad,
    "calculator": Calculator,
}


class Practise(Model):
    """Opens or closes an activity in the lobby."""

    type: Literal["practise"] = "practise"
    on: bool
    activity: Literal["drawing", "calculator"] = "drawing"


class LobbyActivities(Stage):
    def __init__(self) -> None:
        # The teacher and the screen have no seat, so they share the activity under None.
        self._open: dict[SeatId | None, Stage] = {}

    def view(self, viewer: Viewer, context: ViewContext) -> Any:
        activity = self._open.get(viewer.seat)
        return activity.view(viewer, context) if activity else None

    def feeds(self, viewer: Viewer) -> Sequence[Feed]:
        activity = self._open.get(viewer.seat)
        return activity.feeds(viewer) if activity else []

    def camera_order(self, viewer: Viewer) -> CameraOrder | None:
        activity = self._open.get(viewer.seat)
        return activity.camera_order(viewer) if activity and viewer.role != "screen" else None

    def sense(self, viewer: Viewer, sighting: Sighting, now: int) -> Model | None:
        activity = self._open.get(viewer.seat)
        return activity.sense(viewer, sighting, now) if activity else None

    def point(self, viewer: Viewer, pointer: Pointer, now: int) -> None:
        if activity := self._open.get(viewer.seat):
            activity.point(viewer, pointer, now)

    def use(self, viewer: Viewer, tool: Model, now: int) -> None:
        activity = self._open.get(viewer.seat)
        match tool:
            case Practise(on=True):
                if not isinstance(activity, wanted := _ACTIVITIES[tool.activity]):
                    self._open[viewer.seat] = wanted()
            case Practise():
                self._open.pop(viewer.seat, None)
            case _ if activity:
                activity.use(viewer, tool, now)
            case _:
                raise Refusal("not_now")
