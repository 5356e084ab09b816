"""Who sits where."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from game_rules.lesson import events
from game_rules.model import SeatId, TeamId
from game_rules.refusal import Refusal
from game_rules.text.first_names import first_names
from game_rules.text.names import erased_name, is_made_up

DEFAULT_TEAMS = 4
TEAM_NAMES = ("Red", "Blue", "Green", "Yellow", "Purple", "Orange", "Teal", "Pink")


def stand_in_name(team: TeamId) -> str:
    """What the log calls a seat that stands for a team."""
    return f"Team {TEAM_NAMES[team]}"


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
    front_only: bool = False
    microbit: str | None = None
    readmit_pass: str | None = None
    """A short code that the teacher reads out. It opens this seat, once."""

    @property
    def people(self) -> int:
        return len(self.names)

    @property
    def stands_for_team(self) -> bool:
        return self.front_only and not any(self.pupils)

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
        """The class list, by id."""
        self.played: set[SeatId] = set()
        """The seats that have been in a round."""
        self._seated: dict[SeatId, Seat] = {}
        self._by_token_digest: dict[str, Seat] = {}

    @property
    def seated(self) -> list[Seat]:
        return [self._seated[seat] for seat in sorted(self._seated)]

    @cached_property
    def first_names(self) -> dict[str, str]:
        """What the class is shown of each listed pupil's name, by id."""
        return first_names({pupil: each.name for pupil, each in self.listed.items()})

    def shown_names(self, seat: Seat) -> list[str]:
        """For pupils and the wall. With no class list, a name is shown as its owner typed it."""
        return [
            self._short_names.get((seat.id, place), name) for place, name in enumerate(seat.names)
        ]

    @cached_property
    def _short_names(self) -> dict[object, str]:
        """By seat and place. A guest's name or a nickname may hold a surname too."""
        if not self.class_list:
            return {}
        as_listed: dict[object, str] = {}
        whole: dict[object, str] = {pupil: each.name for pupil, each in self.listed.items()}
        for seat in (self.seats[each] for each in self.played.union(self._seated)):
            for place, (name, pupil) in enumerate(zip(seat.names, seat.pupils, strict=True)):
                if pupil in self.listed and name == self.listed[pupil].name:
                    as_listed[seat.id, place] = self.first_names[pupil]
                elif pupil or not (seat.front_only or is_made_up(name)):
                    whole.pop(pupil, None)
                    whole[seat.id, place] = name
        return first_names(whole) | as_listed

    def with_token(self, digest: str) -> Seat | None:
        seat = self._by_token_digest.get(digest)
        return seat if seat and seat.token_digest == digest else None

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
        """Old seats that played count too, so that a name means one pupil in the results."""
        seats = self.played.union(self._seated) - {apart_from}
        return [name for seat in seats for name in self.seats[seat].names]

    def unclaimed(self, *, apart_from: SeatId | None = None) -> list[events.Listed]:
        """Leaving frees a name, since it may have been picked by mistake."""
        by_device = (s for s in self.seated if s.id != apart_from and not s.front_only)
        claimed = {pupil for seat in by_device for pupil in seat.pupils}
        return [each for each in self.listed.values() if each.pupil not in claimed]

    def apply(self, event: events.Event) -> None:
        vars(self).pop("_short_names", None)
        match event:
            case events.ClassChosen():
                self.class_list = event if event.class_id else None
                self._set_list({})
            case events.Listed() if event.name:
                self._set_list(self.listed | {event.pupil: event})
            case events.RoundStarted():
                self.played.update(each.seat for each in event.entrants)
            case events.RoundEnded():
                self.played.update(each.seat for each in event.outcomes if each.seat)
            case events.TeamsChanged():
                self.teams = event.teams
                for seat_id, team in event.moves.items():
                    self.seats[seat_id].team = team
            case events.Seated():
                names = _or_erased(event.names, event.seat, event.people)
                pupils = event.pupils or [None] * event.people
                seat = Seat(event.seat, names, event.team, event.token_digest, event.late, pupils)
                self.seats[seat.id], seat.front_only = seat, event.front_only
                self._sit(seat)
            case _:
                self._apply_to_seat(event)

    def _apply_to_seat(self, event: events.Event) -> None:
        match event:
            case events.Renamed():
                seat = self.seats[event.seat]
                seat.names = _or_erased(event.names, seat.id, seat.people)
                seat.pupils = event.pupils or [None] * seat.people
            case events.Unseated():
                seat = self.seats[event.seat]
                seat.status, seat.microbit, seat.readmit_pass = event.reason, None, None
                self._seated.pop(seat.id, None)
            case events.PassIssued():
                self.seats[event.seat].readmit_pass = event.code or None
            case events.MicrobitPaired():
                self.seats[event.seat].microbit = event.board
            case events.Readmitted():
                seat = self.seats[event.seat]
                seat.team, seat.token_digest = event.team, event.token_digest
                seat.front_only = event.front_only
                self._sit(seat)
            case events.Excused():
                self.seats[event.seat].excused = event.excused

    def _sit(self, seat: Seat) -> None:
        seat.status, seat.readmit_pass = "seated", None
        self._seated[seat.id] = self._by_token_digest[seat.token_digest] = seat

    def _set_list(self, listed: dict[str, events.Listed]) -> None:
        self.listed = listed
        vars(self).pop("first_names", None)


def _or_erased(names: list[str], seat: SeatId, people: int) -> list[str]:
    return names or [erased_name(seat)] * people
