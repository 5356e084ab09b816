"""The round log: a row for each pupil in each round."""

from collections.abc import Iterator
from operator import itemgetter

from game_rules.history.formats import Row
from game_rules.history.lessons import Adjustment, LoggedLesson, LoggedRound
from game_rules.lesson.roster import TEAM_NAMES
from game_rules.model import Facts, SeatId, TeamId
from game_rules.round import Outcome
from server.exports.lessons import HISTORIES, history_of

_SHARED_COLUMNS = (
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
    "round_in_game",
    "part",
    "prompt",
    "team_points",
    "ended",
    "partner",
    "had_device",
    "note",
    "input",
    "class",
    "pupil_id",
    "accepted",
)


def _with_games_columns() -> list[str]:
    columns = [*_SHARED_COLUMNS]
    for game in HISTORIES:
        place = columns.index(game.columns_after) + 1 if game.columns_after else len(columns)
        columns[place:place] = [each for each in game.columns if each not in columns]
    return columns


COLUMNS = _with_games_columns()
_BLANK: Facts = dict.fromkeys(COLUMNS)
_in_order = itemgetter(*COLUMNS)


def round_log(lesson: LoggedLesson) -> Iterator[Row]:
    for game in lesson.games:
        common = _BLANK | {
            "room": lesson.code,
            "class": lesson.class_name,
            "simulated": lesson.simulated,
            "game": game.game,
            "game_number": game.number,
        }
        for entry in game.entries:
            if isinstance(entry, LoggedRound):
                yield from _round_rows(common, lesson, entry)
            else:
                yield from _adjustment_rows(common, lesson, entry)


def _round_rows(common: Facts, lesson: LoggedLesson, played: LoggedRound) -> Iterator[Row]:
    started, ended = played.started, played.ended
    common = common | {
        "round": played.number,
        "round_in_game": played.number_in_game,
        "time": played.time,
        "prompt": started.prompt,
        "ended": ended.reason,
    }
    parts: dict[SeatId | None, str | None] = dict.fromkeys([None, *started.excused])
    parts.update({entrant.seat: entrant.part for entrant in started.entrants})
    team_points, derived_cells = played.past.team_points, history_of(started.game).derived_cells
    for outcome in sorted(played.outcomes, key=_by_team_and_seat):
        row = common | outcome.facts | derived_cells(outcome.facts, lesson.name)
        row["part"] = part = parts.get(outcome.seat, "player")  # A latecomer is no entrant.
        row["outcome"], row["points"] = outcome.outcome, outcome.points
        row["team_points"] = team_points.get(outcome.team)
        if outcome.outcome == "void" and (void := played.void(outcome.team)):
            row["note"], row["team_points"] = void.note or void.cause, 0
        holder = started.holders.get(outcome.seat or 0, 0) if part else None
        yield from _for_each_person(row, lesson, outcome.seat, outcome.team, holder)


def _adjustment_rows(common: Facts, lesson: LoggedLesson, made: Adjustment) -> Iterator[Row]:
    event = made.event
    row = common | {
        "round": made.after_round,
        "round_in_game": made.after_round_in_game,
        "time": made.time,
        "outcome": "adjusted",
        "points": event.points,
        "team_points": event.points if event.seat is None else event.team_share or None,
        "note": event.note,
    }
    return _for_each_person(row, lesson, event.seat, event.team, holder=None)


def _for_each_person(
    row: Facts, lesson: LoggedLesson, seat_id: SeatId | None, team: TeamId, holder: int | None
) -> Iterator[Row]:
    """A team's row has no player, and a pair's seat has a row for each of the two."""
    row["team"] = TEAM_NAMES[team]
    if seat_id is None:
        yield _in_order(row)
        return
    seat = lesson.roster.seats[seat_id]
    for place, pupil_id in enumerate(lesson.pupil_ids(seat)):
        row["player"], row["pupil_id"] = seat.names[place], pupil_id
        if len(seat.names) == 2:
            row["partner"] = seat.names[1 - place]
            row["had_device"] = None if holder is None else place == holder
        yield _in_order(row)
        if row["outcome"] == "adjusted":  # The team gains once, so that the column adds up.
            row["team_points"] = None


def _by_team_and_seat(outcome: Outcome) -> tuple[int, int]:
    return outcome.team, outcome.seat or 0
