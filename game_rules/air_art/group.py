"""The pupils round one board: an artist, their guessers, and when they are finished."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field

from game_rules import limits
from game_rules.air_art.guesses import Verdict
from game_rules.air_art.rival import Rival
from game_rules.air_art.views import Ending
from game_rules.attendance import AWAY_WAIT_MS, Attendance
from game_rules.game import Entrant, Outcome
from game_rules.model import Facts, SeatId
from game_rules.points import mean
from game_rules.refusal import Refusal


@dataclass(frozen=True, slots=True)
class MadeGuess:
    number: int
    seat: SeatId
    text: str
    verdict: Verdict


@dataclass(slots=True)
class Member(Attendance):
    points: int | None = None
    """None until they are right, or have used their one choice."""
    answer_ms: int | None = None
    guessed: dict[str, Verdict] = field(default_factory=dict)
    recent_ms: deque[int] = field(default_factory=lambda: deque(maxlen=limits.GUESSES_IN_WINDOW))

    def spend_guess(self, now: int) -> None:
        recent = self.recent_ms
        if len(recent) == recent.maxlen and now - recent[0] < limits.GUESS_WINDOW_MS:
            raise Refusal("slow_down", limits.GUESSES_IN_WINDOW)
        recent.append(now)


class Group:
    def __init__(self, number: int, entrants: Sequence[Entrant], rival: Rival | None) -> None:
        self.number = number
        self.rival = rival
        self.members = {entrant.seat: Member(entrant) for entrant in entrants}
        everyone = self.members.values()
        self.artist = next(member for member in everyone if member.entrant.part == "artist")
        self.guessers = [member for member in everyone if member.entrant.part == "guesser"]
        self.guesses: list[MadeGuess] = []
        self.ended: Ending | None = None

    @property
    def right(self) -> int:
        return sum(bool(member.points) for member in self.guessers)

    def next_ending(self, *, needs_artist: bool) -> tuple[int, Ending] | None:
        """When and why the group will finish if nothing else happens; 0 means at once."""
        trying = [member for member in self.guessers if member.points is None]
        waiting = [member for member in trying if not member.gone]
        if self.rival and not self.guessers:
            if self.rival.answer_ms is not None:
                return 0, "guessed"
        elif not waiting:
            if trying or not self.guessers:
                return 0, "guessers_left"
            return 0, "guessed" if self.right == len(self.guessers) else "time_up"
        if needs_artist and self.artist.gone:
            return 0, "artist_left"

        endings: list[tuple[int, Ending]] = []
        if needs_artist and self.artist.dropped_ms is not None:
            endings.append((self.artist.dropped_ms + AWAY_WAIT_MS, "artist_dropped"))
        drops_ms = [member.dropped_ms for member in waiting if member.dropped_ms is not None]
        if waiting and len(drops_ms) == len(waiting):
            endings.append((max(drops_ms) + AWAY_WAIT_MS, "guessers_dropped"))
        return min(endings, default=None)

    def outcomes(self) -> list[Outcome]:
        return [self._outcome(member) for member in self.members.values()]

    def _outcome(self, member: Member) -> Outcome:
        facts: Facts = {"ended": self.ended}
        if self.rival:
            facts["computer_ms"] = self.rival.answer_ms
        if member is self.artist:
            return member.outcome("drew", self._guessers_mean(), facts)
        facts |= {"guesses": len(member.guessed), "answer_ms": member.answer_ms}
        return member.outcome("guessed" if member.points else "missed", member.points or 0, facts)

    def _guessers_mean(self) -> int:
        if self.rival and not self.guessers:
            return self.rival.points
        points = [
            member.points or 0
            for member in self.guessers
            if not member.excused
            for _ in range(member.entrant.people)
        ]
        return mean(points)
