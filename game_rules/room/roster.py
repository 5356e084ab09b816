"""Who sits where."""

from dataclasses import dataclass
from typing import Literal

from game_rules.model import SeatId, TeamId
from game_rules.refusal import Refusal
from game_rules.room import events
from game_rules.text.folding import squash

DEFAULT_TEAMS = 4
TEAM_NAMES = ("Red", "Blue", "Green", "Yellow", "Purple", "Orange", "Teal", "Pink")


@dataclass(slots=True)
class Seat:
    id: SeatId
    names: list[str]
    """One name, or two for a pair who share a device."""
    team: TeamId
    token_digest: str
    late: bool
    pupils: list[str | None]
    """For each name, its id in the class list, if it has one."""
    status: Literal["seated", "left", "removed"] = "seated"
    excused: bool = False
    board: str | None = None

    @property
    def people(self) -> int:
        return len(self.names)

    @property
    def erased(self) -> bool:
        return self.names == _or_erased([], self.id, self.people)


class Roster:
    def __init__(self) -> None:
        self.seats: dict[SeatId, Seat] = {}
        """Every seat that the room has had."""
        self.teams = DEFAULT_TEAMS
        self.class_list: events.ClassChosen | None = None
        self.listed: dict[str, events.Listed] = {}
        """The class list, by squashed name."""

    @property
    def seated(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if seat.status == "seated"]

    def seat(self, seat_id: SeatId) -> Seat:
        if seat_id not in self.seats:
            raise Refusal("no_such_seat")
        return self.seats[seat_id]

    def occupied(self, seat_id: SeatId) -> Seat:
        seat = self.seat(seat_id)
        if seat.status != "seated":
            raise Refusal("removed" if seat.status == "removed" else "seat_gone")
        return seat

    def check_team(self, team: TeamId) -> None:
        if not 0 <= team < self.teams:
            raise Refusal("no_such_team")

    def names(self, *, apart_from: SeatId | None = None) -> list[str]:
        """Old seats' names count too, so that a name means one pupil throughout a log."""
        return [
            name for seat in self.seats.values() if seat.id != apart_from for name in seat.names
        ]

    def unclaimed(self, *, apart_from: SeatId | None = None) -> list[events.Listed]:
        """Leaving frees a name, since it may have been picked by mistake."""
        claimed = {pupil for s in self.seated if s.id != apart_from for pupil in s.pupils}
        return [each for each in self.listed.values() if each.pupil not in claimed]

    def apply(self, event: events.Event) -> None:
        if isinstance(event, events.ClassChosen):
            self.class_list, self.listed = event if event.class_id else None, {}
        elif isinstance(event, events.Listed) and event.name:
            self.listed[squash(event.name)] = event
        else:
            self._apply_to_seats(event)

    def _apply_to_seats(self, event: events.Event) -> None:
        match event:
            case events.Seated():
                names = _or_erased(event.names, event.seat, event.people)
                self.seats[event.seat] = Seat(
                    event.seat, names, event.team, event.token_digest, event.late, event.pupils
                )
            case events.Renamed():
                seat = self.seats[event.seat]
                seat.names = _or_erased(event.names, seat.id, seat.people)
                seat.pupils = event.pupils
            case events.Unseated():
                seat = self.seats[event.seat]
                seat.status, seat.board = event.reason, None
            case events.BoardPaired():
                self.seats[event.seat].board = event.board
            case events.Readmitted():
                seat = self.seats[event.seat]
                seat.status, seat.team, seat.token_digest = "seated", event.team, event.token_digest
            case events.Excused():
                self.seats[event.seat].excused = event.excused
            case events.TeamsChanged():
                self.teams = event.teams
                for seat_id, team in event.moves.items():
                    self.seats[seat_id].team = team


def _or_erased(names: list[str], seat: SeatId, people: int) -> list[str]:
    return names or [f"(erased {seat})"] * people
