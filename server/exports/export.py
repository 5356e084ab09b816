"""Exports, streamed a lesson at a time. The desk and the command line both come here."""

import gc
import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, compress
from pathlib import Path
from typing import NamedTuple

from game_rules.errors import UserError
from server.data_folder import write_private
from server.exports.clips import clip_records
from server.exports.drawings import artist_called, drawings_in, quick_draw_records
from server.exports.lessons import LoggedLesson, find_round, lessons_in
from server.exports.selection import Selection
from server.exports.spreadsheets import csv_log, workbook
from server.log.jsonl import json_line, write_log
from server.log.store import Store


class Order(Selection):
    pseudonyms: bool = False
    round: int | None = None
    """With `artist`, picks the drawing for the `path` format."""
    artist: str | None = None


@dataclass(frozen=True, slots=True)
class _Job:
    store: Store
    rooms: list[str]
    order: Order

    @property
    def lessons(self) -> Iterator[LoggedLesson]:
        for room in self.rooms:
            lessons = lessons_in(self.store, room)
            chosen = [self.order.matches(lesson) for lesson in lessons]
            if self.order.pseudonyms:  # A class is chosen by its real name.
                lessons = lessons_in(self.store, room, pseudonyms=True)
            yield from compress(lessons, chosen)


class Format(NamedTuple):
    extension: str
    media_type: str
    write: Callable[[_Job], Iterable[bytes]]


def export(evidence: Path, format_name: str, order: Order | None = None) -> Iterator[bytes]:
    """A missing file or lesson is raised here, before the caller has begun to write anything."""
    chunks = _chunks(evidence, FORMATS[format_name], order or Order())
    return chain([next(chunks, b"")], chunks)


def export_to(evidence: Path, format_name: str, order: Order, output: Path) -> None:
    write_private(output, export(evidence, format_name, order))


def _chunks(evidence: Path, format_: Format, order: Order) -> Iterator[bytes]:
    with Store.reading(evidence) as store, _collecting_rarely():
        rooms = order.some_rooms(store)
        store.check(rooms)
        yield from format_.write(_Job(store, rooms, order))


@contextmanager
def _collecting_rarely() -> Iterator[None]:
    """A lesson's objects all live until its last row, so searching them for cycles is wasted."""
    usual = gc.get_threshold()
    gc.set_threshold(50_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def _log(job: _Job) -> Iterator[bytes]:
    lines = write_log(job.store, job.rooms, pseudonyms=job.order.pseudonyms)
    others = [
        lesson
        for room in (job.rooms if job.order.class_name else ())
        for lesson in lessons_in(job.store, room)
        if not job.order.matches(lesson)
    ]
    return (_without(others, line) for line in lines) if others else lines


def _without(lessons: list[LoggedLesson], line: bytes) -> bytes:
    """A chain cannot be cut, so another class's events stay, with their personal parts erased."""
    record = json.loads(line)
    if any(record.get("room") == each.code and record["seq"] in each.span for each in lessons):
        record.pop("stand_in", None)
        return json_line(record | {"salt": None, "personal": None})
    return line


def _report(job: _Job) -> Iterator[bytes]:
    from server.exports.reports.pages import lesson_report  # Jinja and the predictor are slow.

    return lesson_report(job.lessons)


def _lines(
    records: Callable[[LoggedLesson], Iterable[object]],
) -> Callable[[_Job], Iterator[bytes]]:
    return lambda job: (json_line(each) for lesson in job.lessons for each in records(lesson))


def _path(job: _Job) -> Iterator[bytes]:
    number, artist = job.order.round, job.order.artist
    if number is None or not job.order.room:
        raise UserError("A path is of one drawing; give its --room and --round.")
    drawings = drawings_in(*find_round([*job.lessons], number))
    if not drawings:
        raise UserError(f"Round {number} has no ink on record; choose a round of Air Art.")
    artists = [each.artist for each in drawings]
    if not artist and len(artists) > 1:
        listed = ", ".join(artists)
        raise UserError(f"Round {number} has drawings by {listed}; choose one with --artist.")
    chosen = drawings[artists.index(artist_called(artist, artists, number)) if artist else 0]
    yield b"frame,x,y\n"
    yield "".join(f"{frame},{x:g},{y:g}\n" for frame, x, y in chosen.path()).encode()


_CSV, _JSON_LINES = "text/csv; charset=utf-8", "application/jsonl"
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
FORMATS = {
    "csv": Format("csv", _CSV, lambda job: csv_log(job.lessons)),
    "xlsx": Format("xlsx", _XLSX, lambda job: workbook(job.lessons)),
    "jsonl": Format("jsonl", _JSON_LINES, _log),
    "html": Format("html", "text/html; charset=utf-8", _report),
    "drawings": Format("ndjson", _JSON_LINES, _lines(quick_draw_records)),
    "throws": Format("jsonl", _JSON_LINES, _lines(clip_records)),
    "path": Format("csv", _CSV, _path),
}
