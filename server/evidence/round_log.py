"""The round log: a row for each pupil in each round, read from stored outcomes alone."""

from collections.abc import Iterable, Iterator
from typing import TypeAlias

from game_rules.finger_maths import worksheet as finger_maths
from game_rules.game import Outcome
from game_rules.model import Facts, SeatId, TeamId
from game_rules.room import events
from game_rules.room.lesson import Lesson
from game_rules.room.roster import TEAM_NAMES
from game_rules.room.scoreboard import Scoreboard
from game_rules.rps import facts as rps
from server.evidence.chain import Record

COLUMNS = (
    "room",
    "round",
    "game",
    "team",
    "player",
    "outcome",
    "points",
    "simulated",
    "time",
    "game_number",
    "part",
    "prompt",
    "team_points",
    "guesses",
    "answer_ms",
    "ended",
    "partner",
    "had_device",
    "note",
    "input",
    *rps.FACTS,
    *finger_maths.FACTS,
)

Row: TypeAlias = dict[str, int | float | str | bool | None]


def round_log(history: Iterable[tuple[Record, events.Event]]) -> Iterator[Row]:
    """One room's rows. They come last, since a later void or rename changes an earlier row."""
    lesson = Lesson()
    pending: list[Iterator[Row]] = []
    for record, event in history:
        lesson.apply(event)
        if not lesson.match:
            continue
        common: Row = {
            "room": record.room,
            "round": lesson.round.round if lesson.round else None,
            "game": lesson.match.started.game,
            "game_number": lesson.match.number,
            "simulated": lesson.simulated,
            "time": record.time,
        }
        if isinstance(event, events.RoundEnded) and lesson.round:
            pending.append(_round_rows(common, lesson, lesson.scoreboard, lesson.round, event))
        elif isinstance(event, events.ScoreAdjusted):
            pending.append(_adjustment_rows(common, lesson, event))
    for rows in pending:
        yield from rows


def _round_rows(
    common: Row,
    lesson: Lesson,
    scoreboard: Scoreboard,
    started: events.RoundStarted,
    ended: events.RoundEnded,
) -> Iterator[Row]:
    parts: dict[SeatId | None, str] = {entrant.seat: entrant.part for entrant in started.entrants}
    for outcome in sorted(lesson.past[ended.round].outcomes, key=_by_team_and_seat):
        row: Row = {
            **common,
            "part": parts.get(outcome.seat),
            "prompt": started.prompt,
            "outcome": outcome.outcome,
            "points": outcome.points,
            "team_points": ended.team_points.get(outcome.team),
            "ended": ended.reason,
            **_with_names(outcome.facts, lesson),
        }
        if void := scoreboard.void_of(ended.round, outcome.team):
            note = void.note or void.cause
            row |= {"outcome": "void", "points": 0, "team_points": 0, "note": note}
        holder = started.holders.get(outcome.seat or 0)
        yield from _for_each_person(row, lesson, outcome.seat, outcome.team, holder)


def _with_names(facts: Facts, lesson: Lesson) -> Facts:
    """A fact such as `opponent_seat` or `opponent_team` becomes a name under `opponent`."""
    named = dict(facts)
    for key, value in facts.items():
        column, _, kind = key.rpartition("_")
        if kind == "seat" and isinstance(value, int):
            named[column] = " & ".join(lesson.roster.seats[value].names)
        elif kind == "team" and isinstance(value, int):
            named[column] = TEAM_NAMES[value]
    return named


def _adjustment_rows(common: Row, lesson: Lesson, event: events.ScoreAdjusted) -> Iterator[Row]:
    row: Row = {**common, "outcome": "adjusted", "points": event.points, "note": event.note}
    if event.seat is None:
        row["team_points"] = event.points
    yield from _for_each_person(row, lesson, event.seat, event.team, holder=None)


def _for_each_person(
    row: Row, lesson: Lesson, seat: SeatId | None, team: TeamId, holder: int | None
) -> Iterator[Row]:
    """A team's row has no player, and a pair's seat has a row for each of the two."""
    row = {**row, "team": TEAM_NAMES[team]}
    if seat is None:
        yield row
        return
    names = lesson.roster.seats[seat].names
    for place, name in enumerate(names):
        yield {
            **row,
            "player": name,
            "partner": names[1 - place] if len(names) == 2 else None,
            "had_device": None if holder is None else place == holder,
        }


def _by_team_and_seat(outcome: Outcome) -> tuple[int, int]:
    return outcome.team, outcome.seat or 0
