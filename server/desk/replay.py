"""One finished round, from one pupil's side."""

from pathlib import Path

from game_rules.history.explain import explain
from game_rules.history.lessons import LoggedLesson, LoggedRound, find_round
from game_rules.history.team_names import team_name
from game_rules.lesson import events
from game_rules.model import SeatId, TeamId
from game_rules.protocol.commands import Accept, UndoCorrection
from game_rules.round import Outcome
from game_rules.text.catalogue import ENGLISH
from server.desk import bodies
from server.exports.lessons import history_of, lessons_in
from server.log.store import Store


def round_replay(
    evidence: Path,
    room: str,
    number: int,
    seat: SeatId | None,
    team: TeamId | None,
    language: str = ENGLISH,
) -> bodies.RoundReplay:
    """Shows the seat, or else the first of the team, or else the first of all."""
    with Store.reading(evidence) as store:
        lesson, played = find_round(lessons_in(store, room, language), number)
        parts = _parts(lesson, played, language)
        shown = min(parts, key=lambda each: (each.seat != seat, each.team != team), default=None)
        detail = history_of(played.started.game).replay
        side = (shown.seat, shown.team) if shown else (None, None)
        numbers = [each.number for each in lesson.rounds]
        return bodies.RoundReplay(
            number=number,
            number_in_game=played.number_in_game,
            game=played.started.game,
            prompt=played.started.prompt,
            length_ms=played.ended.at_ms,
            earlier=max((each for each in numbers if each < number), default=None),
            later=min((each for each in numbers if each > number), default=None),
            parts=parts,
            shown=parts.index(shown) if shown else None,
            **dict(detail.read(lesson, played, *side)) if detail else {},
        )


def _parts(lesson: LoggedLesson, played: LoggedRound, language: str) -> list[bodies.ReplayPart]:
    grouped: dict[tuple[TeamId, SeatId | None], list[Outcome]] = {}
    for outcome in played.outcomes:
        grouped.setdefault((outcome.team, outcome.seat), []).append(outcome)
    seat_gains, team_gains = played.past.seat_points, played.past.team_points
    return [
        bodies.ReplayPart(
            seat=seat,
            name=lesson.name(seat) if seat else team_name(team).worded(language),
            team=team,
            points=seat_gains.get(seat, 0) if seat else team_gains.get(team, 0),
            why=explain(history_of(played.started.game), played, outcomes, lesson.name, language),
            appeal=_appeal(played, seat),
        )
        for (team, seat), outcomes in grouped.items()
    ]


def _appeal(played: LoggedRound, seat: SeatId | None) -> Accept | UndoCorrection | None:
    if not (seat and played.appeal(seat)):
        return None
    accepted = events.AmendmentAccepted(round=played.number, seat=seat)
    for made in played.results.corrections.values():
        if made.event == accepted:
            return UndoCorrection(correction=made.number)
    return Accept(round=played.number, seat=seat)
