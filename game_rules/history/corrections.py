"""The corrections that are in force on a game, each in a sentence for the teacher."""

from collections.abc import Iterator

from game_rules.history.lessons import Adjustment, LoggedGame, LoggedLesson
from game_rules.history.team_names import team_name
from game_rules.lesson import events
from game_rules.lesson.results import Correction
from game_rules.text.catalogue import Phrase


def corrections_of(lesson: LoggedLesson, game: LoggedGame) -> Iterator[tuple[Correction, Phrase]]:
    on_wall = {each.number: each.number_in_game for each in game.rounds}
    adjustments = {each.number for each in game.entries if isinstance(each, Adjustment)}
    outcomes = (each for played in game.rounds for each in played.outcomes)
    struck_out = {each.seat for each in outcomes if each.outcome == "struck_out"}
    for made in game.results.corrections.values():
        match event := made.event:
            case events.RoundVoided() if event.round in on_wall:
                yield made, _void(event, on_wall[event.round])
            case events.ScoreAdjusted() if made.number in adjustments:
                yield made, _adjustment(lesson, event)
            case events.SeatStruckOut() if event.seat in struck_out:
                yield made, Phrase("correction.struck_out", name=lesson.name(event.seat))
            case events.AmendmentAccepted() if event.round in on_wall:
                name, number = lesson.name(event.seat), on_wall[event.round]
                yield made, Phrase("correction.accepted", number=number, name=name)


def _void(event: events.RoundVoided, number: int) -> Phrase:
    reason = event.note or Phrase(f"correction.cause.{event.cause}")
    if event.team is None:
        return Phrase("correction.void", number=number, reason=reason)
    return Phrase("correction.void.team", number=number, team=team_name(event.team), reason=reason)


def _adjustment(lesson: LoggedLesson, event: events.ScoreAdjusted) -> Phrase:
    team = team_name(event.team)
    name = lesson.name(event.seat) if event.seat else team
    change = Phrase("correction.points", points=f"{event.points:+d}", name=name)
    if event.team_share:
        share = f"{event.team_share:+d}"
        change = Phrase("correction.shared", change=change, points=share, team=team)
    return Phrase("correction.noted", change=change, note=event.note) if event.note else change
