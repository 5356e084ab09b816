"""The teacher's report and a pupil's own page. They load nothing from anywhere."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

from game_rules.history import attendance
from game_rules.history.corrections import corrections_of
from game_rules.history.explain import explain
from game_rules.history.game_history import Section
from game_rules.history.lessons import Adjustment, LoggedLesson, LoggedRound
from game_rules.model import SeatId
from game_rules.text.catalogue import ENGLISH, Phrase
from server.exports.lessons import HISTORIES, history_of, lessons_in, verdict_of
from server.exports.reports.templating import templates
from server.log.chain import Head
from server.log.store import Store


class OwnRound(NamedTuple):
    number_in_game: int
    game: str
    prompt: str | None
    points: int
    story: list[str]
    work: Section | None


def lesson_report(
    lessons: Iterable[LoggedLesson], heads: Mapping[str, Head], language: str
) -> Iterator[bytes]:
    pieces = (
        templates(language)
        .get_template("report.html")
        .generate(
            lessons=lessons,
            heads=heads,
            attendance=attendance,
            corrections_of=corrections_of,
            sections_of=_sections,
            verdict_of=verdict_of,
        )
    )
    return (piece.encode() for piece in pieces)


def own_rounds(evidence: Path, room: str, seat: SeatId, language: str = ENGLISH) -> str:
    """Built from this seat's part in finished rounds. The template is given nothing else."""
    with Store.reading(evidence) as store:
        lesson = lessons_in(store, room)[-1]
        rounds = (_own_round(lesson, played, seat, language) for played in lesson.rounds)
        return (
            templates(language)
            .get_template("own_rounds.html")
            .render(
                name=_shown_name(lesson, language, seat),
                opened=lesson.opened,
                rounds=list(filter(None, rounds)),
                adjustments=[
                    (game.game, each.event.points)
                    for game in lesson.games
                    for each in game.entries
                    if isinstance(each, Adjustment) and each.event.seat == seat
                ],
            )
        )


def _shown_name(lesson: LoggedLesson, language: str, seat_id: SeatId) -> str:
    seat = lesson.roster.seats[seat_id]
    if seat.status == "removed" or seat.erased:
        return Phrase("mine.another_pupil").worded(language)
    return " & ".join(lesson.roster.shown_names(seat))


def _own_round(
    lesson: LoggedLesson, played: LoggedRound, seat: SeatId, language: str
) -> OwnRound | None:
    if not (outcomes := [each for each in played.outcomes if each.seat == seat]):
        return None
    history = history_of(played.started.game)
    return OwnRound(
        played.number_in_game,
        played.started.game,
        played.started.prompt if history.own_work else None,
        played.past.seat_points[seat],
        explain(history, played, outcomes, partial(_shown_name, lesson, language), language),
        history.own_work(lesson, played, seat) if history.own_work else None,
    )


def _sections(lesson: LoggedLesson) -> list[Section]:
    sections = (game.report(lesson) for game in HISTORIES if game.report)
    return sorted(sections, key=lambda each: each.appendix)
