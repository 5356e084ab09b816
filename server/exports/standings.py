"""A game's final scores, from the same scoreboard as its podium."""

from typing import NamedTuple

from game_rules.lesson.scoreboard import places
from game_rules.model import SeatId, TeamId
from server.exports.lessons import LoggedGame


class Standing(NamedTuple):
    place: int
    points: int
    team: TeamId
    seat: SeatId | None


def team_standings(game: LoggedGame) -> list[Standing]:
    totals = game.scoreboard.teams
    return sorted(Standing(at, totals[team], team, None) for team, at in places(totals).items())


def seat_standings(game: LoggedGame) -> list[Standing]:
    """Everyone who was there for any of it, with the team that they were last in."""
    totals, teams = game.scoreboard.seats, game.scoreboard.last_teams
    return sorted(
        Standing(at, totals[seat], teams[seat], seat) for seat, at in places(totals).items()
    )
