"""What there is to do in the lobby. A pupil's activity is private; the teacher's is on the wall."""

from collections.abc import Sequence

from game_rules.model import BaseAction, BaseTool, BaseView, SeatId
from game_rules.protocol.camera_order import CameraOrder
from game_rules.protocol.frames import Pointer, Sighting
from game_rules.protocol.game_types import ACTIVITIES, Practise
from game_rules.refusal import Refusal
from game_rules.round import Feed, Stage, ViewContext, Viewer


class LobbyActivities(Stage):
    def __init__(self) -> None:
        # The teacher and the screen have no seat, so they share the activity under None.
        self._open: dict[SeatId | None, Stage] = {}

    def view(self, viewer: Viewer, context: ViewContext) -> BaseView | None:
        activity = self._open.get(viewer.seat)
        return activity.view(viewer, context) if activity else None

    def feeds(self, viewer: Viewer, context: ViewContext) -> Sequence[Feed]:
        activity = self._open.get(viewer.seat)
        return activity.feeds(viewer, context) if activity else []

    def camera_order(self, viewer: Viewer) -> CameraOrder | None:
        activity = self._open.get(viewer.seat)
        return activity.camera_order(viewer) if activity and viewer.role != "screen" else None

    def sense(self, viewer: Viewer, sighting: Sighting, now: int) -> BaseAction | BaseTool | None:
        activity = self._open.get(viewer.seat)
        return activity.sense(viewer, sighting, now) if activity else None

    def use(self, viewer: Viewer, tool: BaseTool | Pointer, now: int) -> None:
        activity = self._open.get(viewer.seat)
        match tool:
            case Practise(on=True):
                if not isinstance(activity, wanted := ACTIVITIES[tool.activity]):
                    self._open[viewer.seat] = wanted()
            case Practise():
                self._open.pop(viewer.seat, None)
            case _ if activity:
                activity.use(viewer, tool, now)
            case BaseTool():  # A pointer may still be on its way as an activity closes.
                raise Refusal("not_now")
