"""The pupils round one board: an artist, their guessers, and when they are finished."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

from game_rules import limits
from game_rules.attendance import AWAY_WAIT_MS, Attendance, time_lost_ms
from game_rules.games.air_art.computer_guesses import ComputerGuesses
from game_rules.games.air_art.settings import TurnSetup
from game_rules.games.air_art.views import Ending
from game_rules.model import Facts, SeatId, TeamId
from game_rules.points import mean
from game_rules.refusal import Refusal
from game_rules.round import Entrant, Outcome, PastRound
from game_rules.text.judge import Judgement

_GUESSES = "guesses"
"""Only a guesser's outcome has this fact, so it tells their part even once they are struck out."""
_ABSENT_GUEST = "absent_guest"
"""Another team's empty seat is not held against an artist."""
RESCORING_FACTS = (_GUESSES, _ABSENT_GUEST)


@dataclass(slots=True)
class Member(Attendance):
    points: int | None = None
    """None until they are right, or have used their one choice."""
    answer_ms: int | None = None
    choice: int | None = None
    guessed: dict[str, Judgement] = field(default_factory=dict)
    recent_ms: list[int] = field(default_factory=list)

    def spend_guess(self, made_ms: int) -> None:
        """By when it was made, since a stall delivers many at once.

        A replay lacks the repeats that were spent, so having fewer must never make this stricter.
        """
        recent, most = self.recent_ms, limits.GUESSES_IN_WINDOW
        if len(recent) == most and made_ms - recent[0] < limits.GUESS_WINDOW_MS:
            raise Refusal("slow_down", most)
        self.recent_ms = sorted([*recent, made_ms])[-most:]


class Group:
    def __init__(
        self,
        number: int,
        entrants: Sequence[Entrant],
        computer: ComputerGuesses | None,
        guests: Collection[TeamId],
    ) -> None:
        self.number = number
        self.computer = computer
        self.guests = {entrant.team for entrant in entrants if entrant.team in guests}
        self.members = {entrant.seat: Member(entrant) for entrant in entrants}
        everyone = self.members.values()
        self.artist = next(member for member in everyone if member.entrant.part == "artist")
        self.guessers = [member for member in everyone if member.entrant.part == "guesser"]
        self.ended: Ending | None = None

    @property
    def right(self) -> int:
        return sum(bool(member.points) for member in self.guessers)

    def awaits(self, seat: SeatId, *, ink: bool) -> bool:
        member = self.members[seat]
        has_more = ink if member is self.artist else member.points is None
        return has_more and not (self.ended or member.gone)

    def unseen_ms(self, guesser: Member, from_ms: int, made_ms: int) -> int:
        """For how long the drawing was kept from them, by their own link or by the artist's."""
        return time_lost_ms([*guesser.past_stalls, *self.artist.past_stalls], from_ms, made_ms)

    def next_ending(self, *, needs_artist: bool) -> tuple[int, Ending] | None:
        """When and why the group will finish if nothing else happens; 0 means at once."""
        trying = [member for member in self.guessers if member.points is None]
        waiting = [member for member in trying if not member.left]
        if self.computer and not self.guessers:
            if self.computer.answer_ms is not None:
                return 0, "guessed"
        elif not waiting:
            if trying or not self.guessers:
                return 0, "guessers_left"
            return 0, "guessed" if self.right == len(self.guessers) else "time_up"
        if needs_artist and self.artist.left:
            return 0, "artist_left"

        endings: list[tuple[int, Ending]] = []
        if needs_artist and (away_ms := self.artist.away_ms) is not None:
            excused = self.artist.excused
            endings.append((away_ms + AWAY_WAIT_MS, "artist_left" if excused else "artist_dropped"))
        away = [member.away_ms for member in waiting if member.away_ms is not None]
        if waiting and len(away) == len(waiting):
            excused = all(member.excused for member in waiting)
            reason: Ending = "guessers_left" if excused else "guessers_dropped"
            endings.append((max(away) + AWAY_WAIT_MS, reason))
        return min(endings, default=None)

    def outcomes(self) -> list[Outcome]:
        facts: Facts = {"ended": self.ended}
        if self.computer:
            facts["computer_ms"] = self.computer.answer_ms
        by_seat = {each.entrant.seat: self._guesser_outcome(each, facts) for each in self.guessers}
        pairs = [member.entrant.seat for member in self.guessers if member.entrant.people == 2]
        points = _points_of_each(by_seat.values(), pairs)
        if self.computer and not self.guessers:
            points = [self.computer.points]
        drew = self.artist.outcome("drew", mean(points), facts, counts=bool(points))
        return [by_seat.get(seat, drew) for seat in self.members]

    def _guesser_outcome(self, member: Member, shared: Facts) -> Outcome:
        facts = shared | {_GUESSES: len(member.guessed), "answer_ms": member.answer_ms}
        if member.entrant.team in self.guests and not member.was_connected:
            facts[_ABSENT_GUEST] = True
        return member.outcome("guessed" if member.points else "missed", member.points or 0, facts)


def rescored(past: PastRound) -> list[Outcome]:
    """Each artist has the mean of those of their guessers who are not struck out."""
    setup = TurnSetup.model_validate(past.setup)

    def follow(outcome: Outcome) -> Outcome:
        if outcome.outcome != "drew":
            return outcome
        board = setup.board_of(outcome.team)
        guessers = [
            each
            for each in past.outcomes
            if _GUESSES in each.facts and setup.board_of(each.team) == board
        ]
        if all(each.outcome != "struck_out" for each in guessers):
            return outcome
        points = _points_of_each(guessers, past.holders)
        return outcome.model_copy(update={"points": mean(points), "counts": bool(points)})

    return [*map(follow, past.outcomes)]


def _points_of_each(guessers: Iterable[Outcome], pairs: Collection[SeatId]) -> list[int]:
    """What an artist's mean is taken over. With nobody in it, the artist is not scored."""
    return [
        each.points
        for each in guessers
        if each.outcome in ("guessed", "missed") and _ABSENT_GUEST not in each.facts
        for _ in range(2 if each.seat in pairs else 1)
    ]
