"""A round before the teacher's camera. Each lane has one try, which is secret until the end."""

from collections.abc import Sequence

from game_rules.games.finger_maths.actions import Answer
from game_rules.games.finger_maths.lane_counter import LaneCounter
from game_rules.games.finger_maths.round import MathsRound
from game_rules.games.finger_maths.settings import MathsSetup
from game_rules.games.finger_maths.views import LaneAnswer, LaneHolds, MathsView
from game_rules.games.finger_maths.worksheet import Worksheet
from game_rules.hands.counter import BOTH_HANDS
from game_rules.latest_message import LatestMessage
from game_rules.model import SeatId
from game_rules.protocol.camera_order import CameraOrder
from game_rules.protocol.frames import Sighting
from game_rules.round import SCREEN, Entrant, Feed, ViewContext, Viewer


class LanesRound(MathsRound):
    results_ms = 7_000

    def __init__(self, entrants: Sequence[Entrant], setup: MathsSetup) -> None:
        super().__init__(entrants, setup)
        self._counters: dict[SeatId | None, LaneCounter] = {
            entrant.seat: LaneCounter(setup.up_to) for entrant in entrants
        }
        self._signal = LatestMessage(self._holds())

    def camera_order(self, viewer: Viewer) -> CameraOrder | None:
        return None if self.ended else BOTH_HANDS

    def feeds(self, viewer: Viewer, context: ViewContext) -> Sequence[Feed]:
        return [] if viewer.role == "player" else [self._signal]

    def sense(self, viewer: Viewer, sighting: Sighting, now: int) -> Answer | None:
        count = None
        if counter := self._counters.get(viewer.seat):
            if self._open_sheet(viewer):
                count = counter.follow(sighting)
            else:
                counter.wait_for_drop(sighting)
            self._signal.set(self._holds())
        return None if count is None else Answer(number=count, input="camera")

    def view(self, viewer: Viewer, context: ViewContext) -> MathsView:
        """The same for all, since a pupil's own device could be shown to the next lane."""
        lanes = [self._lane(sheet) for sheet in self._sheets.values()]
        return super().view(SCREEN, context).model_copy(update={"lanes": lanes})

    def _holds(self) -> LaneHolds:
        return LaneHolds(lanes=[counter.hold for counter in self._counters.values()])

    def _lane(self, sheet: Worksheet) -> LaneAnswer:
        seat, attempt = sheet.attendance.entrant.seat, sheet.attempt
        if sheet.attendance.gone and not attempt.done:
            return LaneAnswer(seat=seat, state="excused")
        if not self.ended:
            return LaneAnswer(seat=seat, state="locked" if attempt.done else "trying")
        return LaneAnswer(seat=seat, state=attempt.verdict, number=next(iter(attempt.tries), None))
