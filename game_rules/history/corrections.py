"""The corrections that are in force on a game, each in a sentence for the teacher."""

from collections.abc import Iterator

from game_rules.history.lessons import Adjustment, LoggedGame, LoggedLesson
from game_rules.lesson import events
from game_rules.lesson.results import Correction
from game_rules.lesson.roster import TEAM_NAMES


def corrections_of(lesson: LoggedLesson, game: LoggedGame) -> Iterator[tuple[Correction, str]]:
    on_wall = {each.number: each.number_in_game for each in game.rounds}
    adjustments = {each.number for each in game.entries if isinstance(each, Adjustment)}
    outcomes = (each for played in game.rounds for each in played.outcomes)
    struck_out = {each.seat for each in outcomes if each.outcome == "struck_out"}
    for made in game.results.corrections.values():
        match event := made.event:
            case events.RoundVoided() if event.round in on_wall:
                whom = "" if event.team is None else f" for {TEAM_NAMES[event.team]}"
                reason = event.note or event.cause
                yield made, f"Round {on_wall[event.round]} is void{whom}: {reason}"
            case events.ScoreAdjusted() if made.number in adjustments:
                yield made, _adjustment(lesson, event)
            case events.SeatStruckOut() if event.seat in struck_out:
                yield made, f"The rounds of {lesson.name(event.seat)} are struck out."
            case events.AmendmentAccepted() if event.round in on_wall:
                name = lesson.name(event.seat)
                yield made, f"Round {on_wall[event.round]} is scored on the word of {name}."


def _adjustment(lesson: LoggedLesson, event: events.ScoreAdjusted) -> str:
    team = TEAM_NAMES[event.team]
    text = f"{event.points:+d} for {lesson.name(event.seat) if event.seat else team}"
    if event.team_share:
        text += f", and so {event.team_share:+d} for {team}"
    return f"{text}: {event.note}" if event.note else text
