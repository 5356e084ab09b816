"""One game's scores, added up from the outcomes on record."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from game_rules.game import Entrant, Outcome
from game_rules.model import SeatId, TeamId
from game_rules.points import mean
from game_rules.room import events

Key = TypeVar("Key")


class Scoreboard:
    def __init__(self) -> None:
        self.seats: Counter[SeatId] = Counter()
        self.teams: Counter[TeamId] = Counter()
        self.results: dict[int, events.RoundEnded] = {}
        self._voids: dict[tuple[int, TeamId | None], events.RoundVoided] = {}

    def void_of(self, round_number: int, team: TeamId | None) -> events.RoundVoided | None:
        return self._voids.get((round_number, None)) or self._voids.get((round_number, team))

    def gains(self, round_number: int) -> tuple[dict[SeatId, int], dict[TeamId, int]]:
        """What a round is worth to each seat and team, once voids are taken out."""
        if not (result := self.results.get(round_number)):
            return {}, {}
        seats = {
            seat: points
            for (team, seat), points in _totals(result.outcomes).items()
            if seat and not self.void_of(round_number, team)
        }
        teams = {
            team: points
            for team, points in result.team_points.items()
            if not self.void_of(round_number, team)
        }
        return seats, teams

    def apply(self, event: events.Event) -> None:
        match event:
            case events.RoundEnded():
                self.results[event.round] = event
                self._count(event.round, 1)
            case events.RoundVoided():
                self._count(event.round, -1)
                self._voids[event.round, event.team] = event
                self._count(event.round, 1)
            case events.ScoreAdjusted() if event.seat is not None:
                self.seats[event.seat] += event.points
            case events.ScoreAdjusted():
                self.teams[event.team] += event.points

    def _count(self, round_number: int, sign: int) -> None:
        for totals, gains in zip((self.seats, self.teams), self.gains(round_number), strict=True):
            totals.update({key: sign * points for key, points in gains.items()})


def team_points(entrants: Iterable[Entrant], outcomes: Sequence[Outcome]) -> dict[TeamId, int]:
    """Each team's mean over its members, so that size gives no edge. A pair counts as two."""
    people: dict[SeatId | None, int] = {entrant.seat: entrant.people for entrant in entrants}
    points: dict[TeamId, list[int]] = {}
    for (team, seat), total in _totals(outcomes).items():
        points.setdefault(team, []).extend([total] * people.get(seat, 1))
    return {team: mean(each) for team, each in sorted(points.items())}


def places(totals: Mapping[Key, int]) -> dict[Key, int]:
    """Equal totals share a place, and the next place is skipped: 1, 1, 3."""
    rising = sorted(totals.values())
    return {key: 1 + len(rising) - bisect_right(rising, total) for key, total in totals.items()}


def _totals(outcomes: Sequence[Outcome]) -> Counter[tuple[TeamId, SeatId | None]]:
    """A round of several problems has an outcome for each."""
    totals: Counter[tuple[TeamId, SeatId | None]] = Counter()
    for outcome in outcomes:
        if outcome.counts:
            totals[outcome.team, outcome.seat] += outcome.points
    return totals
