"""One game's totals and places."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field

from game_rules.lesson import events
from game_rules.model import SeatId, TeamId
from game_rules.points import mean
from game_rules.round import Outcome, PastRound


@dataclass(slots=True)
class Scoreboard:
    seats: Counter[SeatId] = field(default_factory=Counter)
    """Everyone who was there for any of it, whether or not they still are."""
    teams: Counter[TeamId] = field(default_factory=Counter)
    last_teams: dict[SeatId, TeamId] = field(default_factory=dict)
    """The team that each of those seats was last in."""

    def add_round(self, past: PastRound) -> None:
        self.teams.update(past.team_points)
        for outcome in past.outcomes:
            if outcome.seat and outcome.outcome != "struck_out":
                self.seats[outcome.seat] += outcome.points
                self.last_teams[outcome.seat] = outcome.team

    def add_adjustment(self, adjustment: events.ScoreAdjusted) -> None:
        if adjustment.seat is None or adjustment.team_points:
            self.teams[adjustment.team] += adjustment.team_points
        if adjustment.seat is not None:
            self.seats[adjustment.seat] += adjustment.points
            self.last_teams.setdefault(adjustment.seat, adjustment.team)


def team_points(outcomes: Iterable[Outcome], pairs: Collection[SeatId]) -> dict[TeamId, int]:
    """Each team's mean over its members, so that size gives no edge. A pair counts as two."""
    by_member: dict[tuple[TeamId, SeatId | None], list[Outcome]] = {}
    for outcome in outcomes:
        by_member.setdefault((outcome.team, outcome.seat), []).append(outcome)
    by_team: dict[TeamId, list[int]] = {}
    for (team, seat), own in by_member.items():
        if all(each.counts for each in own):
            total = sum(each.points for each in own)
            by_team.setdefault(team, []).extend([total] * (2 if seat in pairs else 1))
    return {team: mean(points) for team, points in sorted(by_team.items())}


def places(totals: Mapping[int, int], latecomers: Iterable[int] = ()) -> dict[int, int]:
    """Equal totals share a place, and the next place is skipped: 1, 1, 3.

    Latecomers are placed as if on no points, and move nobody else down.
    """
    rising = sorted(totals.values())
    return {
        key: 1 + len(rising) - bisect_right(rising, totals.get(key, 0))
        for key in (*totals, *latecomers)
    }
