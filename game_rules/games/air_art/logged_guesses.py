"""The guesses in the log, typed or chosen."""

from collections.abc import Iterator
from typing import NamedTuple

from game_rules.history.formats import Row, Sheet
from game_rules.history.lessons import LoggedLesson, LoggedRound
from game_rules.lesson import events
from game_rules.lesson.roster import TEAM_NAMES
from game_rules.model import SeatId, TeamId


class LoggedGuess(NamedTuple):
    seat: SeatId
    team: TeamId
    player: str
    at_ms: int
    text: str | None
    """None once erased."""
    verdict: str
    points: int


def guesses_in(lesson: LoggedLesson, played: LoggedRound) -> list[LoggedGuess]:
    teams = {entrant.seat: entrant.team for entrant in played.started.entrants}
    cancelled = played.cancelled
    return [
        LoggedGuess(
            each.seat,
            teams[each.seat],
            lesson.holder(played, each.seat),
            each.at_ms,
            _text(played, each),
            str(each.facts["verdict"]),
            0 if each.seat in cancelled else int(each.facts.get("points") or 0),
        )
        for each in lesson.inputs(played, events.Played)
        if each.seat and "verdict" in each.facts
    ]


def _text(played: LoggedRound, guess: events.Played) -> str | None:
    match guess.move:
        case {"text": str(text)}:
            return text
        case {"choice": int(choice)}:
            return str(played.started.setup["choices"][choice])
    return None


def _rows(lesson: LoggedLesson) -> Iterator[Row]:
    for played in lesson.rounds_of("air-art"):
        of_round = (lesson.code, played.number, lesson.simulated, played.started.prompt)
        on_wall = (played.past.game_number, played.number_in_game)
        for guess in guesses_in(lesson, played):
            made = (guess.at_ms, guess.text, guess.verdict, guess.points)
            yield *of_round, TEAM_NAMES[guess.team], guess.player, *made, *on_wall


_GUESS = ("team", "player", "at_ms", "guess", "verdict", "points", "game_number", "round_in_game")
GUESSES_SHEET = Sheet(("room", "round", "simulated", "prompt", *_GUESS), _rows)
