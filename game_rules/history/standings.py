"""A game's final scores, from the same scoreboard as its podium."""

from typing import NamedTuple

from game_rules.history.lessons import LoggedGame
from game_rules.lesson.scoreboard import places
from game_rules.model import SeatId, TeamId


class Placing(NamedTuple):
    place: int
    points: int
    team: TeamId
    seat: SeatId | None


def team_standings(game: LoggedGame) -> list[Placing]:
    totals = game.scoreboard.teams
    return sorted(Placing(at, totals[team], team, None) for team, at in places(totals).items())


def seat_standings(game: LoggedGame) -> list[Placing]:
    """Everyone who was there for any of it, with the team that they were last in."""
    totals, teams = game.scoreboard.seats, game.scoreboard.last_teams
    return sorted(
        Placing(at, totals[seat], teams[seat], seat) for seat, at in places(totals).items()
    )
