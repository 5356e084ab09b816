"""Air Art's guesses, typed or chosen."""

from typing import NamedTuple

from game_rules.lesson import events
from game_rules.model import SeatId, TeamId
from server.exports.lessons import LoggedLesson, LoggedRound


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
    if played.started.game != "air-art":
        return []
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
