"""Getting a seat, and getting back to one. A seat is found by its token, never by its name."""

from collections.abc import Callable, Collection, Sequence
from hashlib import sha256
from typing import NamedTuple

from game_rules import limits
from game_rules.lesson import events, teams
from game_rules.lesson.roster import Seat
from game_rules.model import SeatId, TeamId
from game_rules.protocol.commands import Meaning
from game_rules.refusal import Refusal
from game_rules.room.journal import Journal
from game_rules.room.seat_names import Person, listed_as, people_called
from game_rules.text.catalogue import ENGLISH
from game_rules.text.names import name_key, names_meant, tidy_name

PASS_DIGITS = 6


class Ticket(NamedTuple):
    seat: SeatId
    token: str


class Admission:
    def __init__(self, journal: Journal, new_secret: Callable[[], str]) -> None:
        self._journal = journal
        self._lesson = journal.lesson
        self._roster = journal.lesson.roster
        self._new_secret = new_secret

    def join(
        self,
        names: Sequence[str],
        attempt: str,
        guests: Collection[int] = (),
        language: str = ENGLISH,
    ) -> Ticket:
        """Repeating an `attempt` gives the same seat, in case the first answer was lost."""
        token = self._lesson.secret_for(attempt)
        if self._roster.with_token(_digest(token)):
            return self.resume(token)
        if self._lesson.locked:
            raise Refusal("room_locked")
        in_use = {language, *self._journal.languages.of_anyone}
        people = people_called(
            names, self._lesson, filtered_in=in_use, language=language, guests=guests
        )
        return Ticket(self._seat(people, _digest(token)), token)

    def seat_called(self, typed: str, meaning: Meaning | None = None) -> SeatId:
        """For the teacher, who gives a micro:bit to a pupil who may have no device to join with.

        A name that could be someone else's takes no seat until the teacher has said who is meant.
        """
        name = tidy_name(typed)
        if meaning == "newcomer":
            return self._seat(people_called([name], self._lesson, guests=[0]), "")
        listed = listed_as(name, self._roster)
        seats = {
            listed.name if listed and listed.pupil == pupil else called: seat.id
            for seat in self._roster.seated
            for called, pupil in zip(seat.names, seat.pupils, strict=True)
        }
        known = [*seats, *(each.name for each in self._roster.unclaimed())]
        meant = names_meant(name, known) or [listed.name if listed else name]
        # A surname from the class list leaves no doubt.
        certain = meaning == "known" or (listed and " " in name and listed.name == name)
        if len(meant) > 1 or (meant[0] in seats and not certain):
            raise Refusal("name_shared", names=meant)
        return seats.get(meant[0]) or self._seat(people_called(meant, self._lesson), "")

    def seat_for_front(self, person: Person, team: TeamId | None = None) -> None:
        """In the seat that they had earlier. A pupil whom the teacher removed stays out."""
        theirs = (
            seat
            for seat in reversed(self._roster.seats.values())
            if seat.pupils == [person.pupil]
            and (person.pupil or (seat.front_only and seat.names == [person.name]))
        )
        if not (seat := next(theirs, None)):
            self._new_seat([person], "", team, front_only=True)
        elif seat.status == "left" or seat.stands_for_team:
            if seat.stands_for_team:
                self._stop_excusing(seat)
            self._reopen(seat, "", team, front_only=True)

    def free_names(self) -> list[str]:
        """Those on the class list that a pupil could pick now."""
        free = [] if self._lesson.locked else self._roster.unclaimed()
        return [self._roster.first_names[each.pupil] for each in free]

    def resume(self, token: str) -> Ticket:
        seat = self._roster.with_token(_digest(token))
        if not seat or seat.erased:
            raise Refusal("seat_gone")
        return Ticket(self._roster.occupied(seat.id).id, token)

    def issue_pass(self, seat_id: SeatId) -> None:
        """For a pupil who was removed, or whose device has died."""
        seat = self._unerased(seat_id)
        while not seat.readmit_pass:
            code = f"{int(_digest(self._new_secret()), 16) % 10**PASS_DIGITS:0{PASS_DIGITS}}"
            if not self._opened_by(code):
                self._journal.record(events.PassIssued(seat=seat.id, code=code))

    def readmit(self, typed_pass: str) -> Ticket:
        """Works in a locked room too. The seat's old token stays dead."""
        if not (seat := self._opened_by("".join(typed_pass.split()))):
            raise Refusal("wrong_pass")
        token = self._new_secret()
        self._reopen(seat, _digest(token))
        return Ticket(seat.id, token)

    def put_back(self, seat_id: SeatId) -> None:
        if (seat := self._unerased(seat_id)).status != "seated":
            self._reopen(seat, seat.token_digest, front_only=seat.front_only)

    def _unerased(self, seat_id: SeatId) -> Seat:
        if (seat := self._roster.seat(seat_id)).erased:
            raise Refusal("no_such_seat")
        return seat

    def _opened_by(self, code: str) -> Seat | None:
        return next((s for s in self._roster.seats.values() if s.readmit_pass == code), None)

    def _seat(self, people: Sequence[Person], token_digest: str) -> SeatId:
        pupils = [person.pupil for person in people]
        if all(pupils) and (old := self._earlier_seat(pupils)):
            if old.front_only:  # They were not there when called, and now they are.
                self._stop_excusing(old)
            self._reopen(old, token_digest)
            return old.id
        return self._new_seat(people, token_digest)

    def _new_seat(
        self,
        people: Sequence[Person],
        token_digest: str,
        team: TeamId | None = None,
        *,
        front_only: bool = False,
    ) -> SeatId:
        self._check_space(len(people))
        pupils = [person.pupil for person in people]
        if listed := self._roster.listed.get(pupils[0] or ""):
            team = listed.team
        if team is None or team >= self._roster.teams or self._lesson.in_game:
            team = self._team_for_newcomer()
        seated = events.Seated(
            seat=len(self._roster.seats) + 1,
            team=team,
            people=len(people),
            late=self._lesson.in_game,
            token_digest=token_digest,
            front_only=front_only,
            pupils=pupils,
            names=[person.name for person in people],
        )
        self._journal.record(seated)
        return seated.seat

    def _earlier_seat(self, pupils: list[str | None]) -> Seat | None:
        """A listed pupil who comes back is the same pupil, with the same score."""
        theirs = (s for s in self._roster.seats.values() if s.pupils == pupils and not s.erased)
        return next((s for s in theirs if s.front_only or s.id in self._roster.played), None)

    def _stop_excusing(self, seat: Seat) -> None:
        if seat.excused:
            self._journal.record(events.Excused(seat=seat.id, excused=False))

    def _reopen(
        self, seat: Seat, token_digest: str, team: TeamId | None = None, *, front_only: bool = False
    ) -> None:
        returning = seat.status != "seated"
        if returning:
            self._check_space(seat.people)
            if {pupil for s in self._roster.seated for pupil in s.pupils if pupil} & {*seat.pupils}:
                raise Refusal("name_taken")
        if team is None or team >= self._roster.teams:
            team = seat.team if seat.team < self._roster.teams else self._team_for_newcomer()
        self._journal.record(
            events.Readmitted(
                seat=seat.id, team=team, token_digest=token_digest, front_only=front_only
            )
        )
        if returning:
            self._tell_apart(seat)

    def _tell_apart(self, seat: Seat) -> None:
        """A guest who went before playing has had no claim on their name since."""
        taken = self._roster.names(apart_from=seat.id)
        if not any(seat.pupils) and {*map(name_key, taken)} & {*map(name_key, seat.names)}:
            people = people_called(seat.names, self._lesson, guests=[0, 1], seat=seat.id)
            names = [person.name for person in people]
            self._journal.record(events.Renamed(seat=seat.id, pupils=seat.pupils, names=names))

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
