"""Plans and plays Lucky Door's rounds."""

from collections.abc import Mapping, Sequence
from typing import Any

from game_rules.attendance import Attendance
from game_rules.game import Forecast, Game, Plan, Situation
from game_rules.model import BaseAction, Facts, Model, SeatId
from game_rules.refusal import Refusal
from game_rules.round import REPEAT, Entrant, Outcome, Presence, Round, Stop, ViewContext, Viewer

from .messages import DOORS, DoorSettings, DoorView, PickDoor, Reason

ROUND_MS = 10_000


class DoorSetup(Model):
    lucky: int


class LuckyDoor(Game[DoorSettings]):
    rules_version = 1

    def forecast(self, settings: DoorSettings, situation: Situation) -> Forecast[DoorSettings]:
        situation.check_anyone_here()
        return Forecast(settings, settings.rounds, ROUND_MS)

    def plan(self, settings: DoorSettings, situation: Situation) -> Plan:
        return Plan("doors", situation.entrants, DoorSetup(lucky=situation.chance.choice(DOORS)))

    @staticmethod
    def open(entrants: Sequence[Entrant], setup: Mapping[str, Any]) -> DoorRound:
        return DoorRound(entrants, DoorSetup.model_validate(setup).lucky)


class DoorRound(Round):
    deadline = ROUND_MS

    def __init__(self, entrants: Sequence[Entrant], lucky: int) -> None:
        self._lucky = lucky
        self._pupils: dict[SeatId | None, Attendance] = {e.seat: Attendance(e) for e in entrants}
        self._picks: dict[SeatId | None, int] = {}

    def on_deadline(self, now: int) -> None:
        self.ended = "time_up"

    def play(self, seat: SeatId | None, action: BaseAction, now: int) -> Facts:
        match action:
            case PickDoor() if seat in self._picks:
                return REPEAT
            case PickDoor() if action.door not in DOORS:
                raise Refusal(Reason.NO_SUCH_DOOR)
            case PickDoor() if seat in self._pupils:
                self._picks[seat] = action.door
                self.ended = "picked" if len(self._picks) == len(self._pupils) else None
            case Presence():
                self._pupils[seat].note(action, now)
            case Stop():
                self.ended = action.reason if action.team is None else None
            case _:
                raise Refusal("not_allowed")
        return {}

    def outcomes(self) -> list[Outcome]:
        return [self._outcome(pupil, self._picks.get(seat)) for seat, pupil in self._pupils.items()]

    def view(self, viewer: Viewer, context: ViewContext) -> DoorView:
        lucky = self._lucky if self.ended else None
        return DoorView(picked=self._picks.get(viewer.seat), lucky=lucky)

    def _outcome(self, pupil: Attendance, door: int | None) -> Outcome:
        name, points = ("lucky", 100) if door == self._lucky else ("unlucky", 0)
        return pupil.outcome(name, points, {"door": door})
