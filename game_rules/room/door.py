"""Getting a seat, and getting back to one. A seat is found by its token, never by its name."""

from collections.abc import Callable, Sequence
from hashlib import sha256
from typing import NamedTuple

from game_rules import limits
from game_rules.model import SeatId, TeamId
from game_rules.refusal import Refusal
from game_rules.room import events, teams
from game_rules.room.journal import Journal
from game_rules.room.naming import people_called
from game_rules.text.folding import squash
from game_rules.text.names import names_meant

PASS_DIGITS = 6


class Ticket(NamedTuple):
    seat: SeatId
    token: str


class Door:
    def __init__(self, journal: Journal, new_secret: Callable[[], str]) -> None:
        self._journal = journal
        self._lesson = journal.lesson
        self._roster = journal.lesson.roster
        self._new_secret = new_secret
        self._tickets_by_attempt: dict[str, Ticket] = {}
        self.passes: dict[SeatId, str] = {}
        """Short codes that the teacher reads out. Each opens one seat, once."""

    def join(self, typed_names: Sequence[str], attempt: str) -> Ticket:
        """Repeating an `attempt` gives the same seat, in case the first answer was lost."""
        if ticket := self._tickets_by_attempt.get(attempt):
            return self.resume(ticket.token)
        if self._lesson.locked:
            raise Refusal("room_locked")
        ticket = self._tickets_by_attempt[attempt] = self._new_seat(typed_names, filtered=True)
        return ticket

    def seat_called(self, name: str) -> SeatId:
        """For the teacher, who gives a micro:bit to a pupil who may have no device to join with."""
        names = {*self._roster.names(), *(each.name for each in self._roster.listed.values())}
        name, *others = names_meant(name, sorted(names)) or [name]
        if others:
            raise Refusal("name_shared")
        wanted = squash(name)
        known = (seat for seat in self._roster.seated if wanted in map(squash, seat.names))
        return (
            next((seat.id for seat in known), None) or self._new_seat([name], filtered=False).seat
        )

    def free_names(self) -> list[str]:
        """Those on the class list that a pupil could pick now."""
        return [] if self._lesson.locked else [each.name for each in self._roster.unclaimed()]

    def resume(self, token: str) -> Ticket:
        digest = _digest(token)
        seat = next((s for s in self._roster.seats.values() if s.token_digest == digest), None)
        if not seat:
            raise Refusal("seat_gone")
        return Ticket(self._roster.occupied(seat.id).id, token)

    def issue_pass(self, seat: SeatId) -> None:
        """For a pupil who was removed, or whose device has died."""
        self._roster.seat(seat)
        while seat not in self.passes:
            code = f"{int(_digest(self._new_secret()), 16) % 10**PASS_DIGITS:0{PASS_DIGITS}}"
            if code not in self.passes.values():
                self.passes[seat] = code

    def readmit(self, typed_pass: str) -> Ticket:
        """Works in a locked room too. The seat's old token stays dead."""
        code = "".join(typed_pass.split())
        seat_id = next((seat for seat, issued in self.passes.items() if issued == code), None)
        if seat_id is None:
            raise Refusal("wrong_pass")
        seat = self._roster.seats[seat_id]
        if seat.status != "seated":
            self._check_space(seat.people)
            if {pupil for s in self._roster.seated for pupil in s.pupils if pupil} & {*seat.pupils}:
                raise Refusal("name_taken")
        team = seat.team
        if team >= self._roster.teams:
            team = self._team_for_newcomer()

        del self.passes[seat_id]
        token = self._new_secret()
        self._journal.record(
            events.Readmitted(seat=seat_id, team=team, token_digest=_digest(token))
        )
        return Ticket(seat_id, token)

    def _new_seat(self, typed_names: Sequence[str], *, filtered: bool) -> Ticket:
        if len(self._roster.seats) >= limits.SEATS_EVER:
            raise Refusal("too_many_seats", limits.SEATS_EVER)
        self._check_space(len(typed_names))
        people = people_called(typed_names, self._lesson, filtered=filtered)
        team = people[0].listed.team if people[0].listed else None
        if team is None or team >= self._roster.teams or self._lesson.in_game:
            team = self._team_for_newcomer()

        ticket = Ticket(len(self._roster.seats) + 1, self._new_secret())
        self._journal.record(
            events.Seated(
                seat=ticket.seat,
                team=team,
                people=len(people),
                late=self._lesson.in_game,
                token_digest=_digest(ticket.token),
                pupils=[person.pupil for person in people],
                names=[person.name for person in people],
            )
        )
        return ticket

    def _team_for_newcomer(self) -> TeamId:
        """During a game, an empty team is not in the running."""
        people = teams.sizes(self._roster.seated, self._roster.teams)
        in_game = self._lesson.in_game
        return min(
            range(len(people)), key=lambda team: (in_game and not people[team], people[team])
        )

    def _check_space(self, people: int) -> None:
        if sum(seat.people for seat in self._roster.seated) + people > limits.PLAYERS:
            raise Refusal("room_full", limits.PLAYERS)


def _digest(token: str) -> str:
    return sha256(token.encode()).hexdigest()
