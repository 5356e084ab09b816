"""Fills the templates. They escape everything, and load nothing from anywhere."""

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from game_rules.ink import canvas
from game_rules.lesson.roster import TEAM_NAMES
from game_rules.model import SeatId
from game_rules.throws.moves import MOVES
from server.exports import attendance
from server.exports.corrections import corrections_of
from server.exports.drawings import Drawing, drawings_in
from server.exports.explain import GAME_TITLES, explain
from server.exports.guesses import guesses_in
from server.exports.lessons import Adjustment, LoggedLesson, LoggedRound, lessons_in
from server.exports.reports import findings
from server.exports.standings import seat_standings, team_standings
from server.exports.throws import predictions
from server.exports.verdicts import verdict_of
from server.log.store import Store

_TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals.update(
    board=(canvas.BOARD_WIDTH, canvas.BOARD_HEIGHT),
    colours=list(canvas.PALETTE.values()),
    game_titles=GAME_TITLES,
    moves=MOVES,
    team_names=TEAM_NAMES,
)


class OwnRound(NamedTuple):
    number_in_game: int
    game: str
    prompt: str | None
    points: int
    story: list[str]
    guesses: list[str]
    drawings: list[Drawing]


def lesson_report(lessons: Iterable[LoggedLesson]) -> Iterator[bytes]:
    pieces = _TEMPLATES.get_template("report.html").generate(lessons=map(_context, lessons))
    return (piece.encode() for piece in pieces)


def drawing_svg(drawing: Drawing) -> str:
    return _TEMPLATES.get_template("drawing.svg").render(drawing=drawing)


def own_rounds(evidence: Path, room: str, seat: SeatId) -> str:
    """Built from this seat's part in finished rounds. The template is given nothing else."""
    with Store.reading(evidence) as store:
        lesson = lessons_in(store, room)[-1]
        rounds = (_own_round(lesson, played, seat) for played in lesson.rounds)
        return _TEMPLATES.get_template("own_rounds.html").render(
            name=_shown_name(lesson, seat),
            opened=lesson.opened,
            rounds=list(filter(None, rounds)),
            adjustments=[
                (game.game, each.event.points)
                for game in lesson.games
                for each in game.entries
                if isinstance(each, Adjustment) and each.event.seat == seat
            ],
        )


def _shown_name(lesson: LoggedLesson, seat_id: SeatId) -> str:
    seat = lesson.roster.seats[seat_id]
    if seat.status == "removed" or seat.erased:
        return "another pupil"
    return " & ".join(lesson.roster.shown_names(seat))


def _own_round(lesson: LoggedLesson, played: LoggedRound, seat: SeatId) -> OwnRound | None:
    if not (outcomes := [each for each in played.outcomes if each.seat == seat]):
        return None
    game = played.started.game
    return OwnRound(
        played.number_in_game,
        game,
        played.started.prompt if game == "air-art" else None,
        played.past.seat_points[seat],
        explain(played, outcomes, partial(_shown_name, lesson)),
        [each.text for each in guesses_in(lesson, played) if each.seat == seat and each.text],
        [each for each in drawings_in(lesson, played) if each.seat == seat and not each.withdrawn],
    )


def _context(lesson: LoggedLesson) -> dict[str, object]:
    drawings = [each for played in lesson.rounds for each in drawings_in(lesson, played)]
    sums, sums_by_pupil = findings.sums_missed(lesson)
    return {
        "lesson": lesson,
        "head": lesson.store.heads()[lesson.code],
        "present": attendance.present(lesson).values(),
        "absent": attendance.absent(lesson),
        "games": [
            {
                "game": game,
                "verdict": verdict_of(lesson, game),
                "teams": team_standings(game),
                "seats": seat_standings(game),
                "corrections": [text for _, text in corrections_of(lesson, game)],
            }
            for game in lesson.games
        ],
        "gallery": [each for each in drawings if each.strokes() and not each.withdrawn],
        "prompts": findings.prompts_by_hardness(lesson),
        "sums": sums,
        "sums_by_pupil": sums_by_pupil,
        "predictions": predictions(lesson),
    }
