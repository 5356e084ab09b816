"""Fills the templates. They escape everything, and load nothing from anywhere."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache, partial
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from game_rules.history import attendance
from game_rules.history.corrections import corrections_of
from game_rules.history.explain import explain
from game_rules.history.game_history import Section
from game_rules.history.lessons import Adjustment, LoggedLesson, LoggedRound
from game_rules.lesson.roster import TEAM_NAMES
from game_rules.model import SeatId
from server.exports.lessons import HISTORIES, history_of, lessons_in, local_time, verdict_of
from server.log.chain import Head
from server.log.store import Store

_TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals.update(history_of=history_of, local_time=local_time, team_names=TEAM_NAMES)


@cache
def _game_template(package: str, name: str) -> Template:
    return _TEMPLATES.from_string(files(package).joinpath(name).read_text(encoding="utf-8"))


def _rendered(section: Section) -> str:
    return _game_template(section.package, section.template).render(section.values)


_TEMPLATES.filters["rendered"] = _rendered


class OwnRound(NamedTuple):
    number_in_game: int
    game: str
    prompt: str | None
    points: int
    story: list[str]
    work: Section | None


def lesson_report(lessons: Iterable[LoggedLesson], heads: Mapping[str, Head]) -> Iterator[bytes]:
    pieces = _TEMPLATES.get_template("report.html").generate(
        lessons=lessons,
        heads=heads,
        attendance=attendance,
        corrections_of=corrections_of,
        sections_of=_sections,
        verdict_of=verdict_of,
    )
    return (piece.encode() for piece in pieces)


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
    history = history_of(played.started.game)
    return OwnRound(
        played.number_in_game,
        played.started.game,
        played.started.prompt if history.own_work else None,
        played.past.seat_points[seat],
        explain(history, played, outcomes, partial(_shown_name, lesson)),
        history.own_work(lesson, played, seat) if history.own_work else None,
    )


def _sections(lesson: LoggedLesson) -> list[Section]:
    sections = (game.report(lesson) for game in HISTORIES if game.report)
    return sorted(sections, key=lambda each: each.appendix)
