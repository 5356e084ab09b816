"""Exports, streamed a lesson at a time. The desk and the command line both come here."""

import json
from collections.abc import Iterator
from itertools import chain, compress
from pathlib import Path

from game_rules.history.formats import ToExport, json_line
from game_rules.history.lessons import LoggedLesson
from game_rules.text.catalogue import ENGLISH
from server.data_folder import write_private
from server.exports.lessons import HISTORIES, lessons_in
from server.exports.selection import Selection
from server.exports.spreadsheets import csv_log, workbook
from server.log.jsonl import write_log
from server.log.store import Store


class ExportRequest(Selection):
    pseudonyms: bool = False
    round: int | None = None
    """With `artist`, picks what a format of one round is to hold."""
    artist: str | None = None
    language: str = ENGLISH
    """Of the report. Files that programs read are the same for everyone."""


_GAMES_FORMATS = {name: each for game in HISTORIES for name, each in game.formats.items()}
FORMATS = {
    **{name: name for name in ("csv", "xlsx", "html", "jsonl")},
    **{name: each.extension for name, each in _GAMES_FORMATS.items()},
}
"""Each format's name, and the extension of its files."""
ONE_ROUND_FORMATS = [name for name, each in _GAMES_FORMATS.items() if each.of_one_round]


def export(
    evidence: Path, format_name: str, request: ExportRequest | None = None
) -> Iterator[bytes]:
    """A missing file or lesson is raised here, before the caller has begun to write anything."""
    chunks = _chunks(evidence, format_name, request or ExportRequest())
    return chain([next(chunks, b"")], chunks)


def export_to(evidence: Path, format_name: str, request: ExportRequest, output: Path) -> None:
    write_private(output, export(evidence, format_name, request))


def _chunks(evidence: Path, format_name: str, request: ExportRequest) -> Iterator[bytes]:
    with Store.reading(evidence) as store:
        rooms = request.some_rooms(store)
        store.check(rooms)
        language = request.language if format_name == "html" else ENGLISH  # Programs read the rest.
        lessons = _lessons(store, rooms, request, language)
        match format_name:
            case "csv":
                yield from csv_log(lessons)
            case "xlsx":
                yield from workbook(lessons)
            case "html":
                from server.exports.reports.pages import lesson_report  # Jinja is slow to import.

                yield from lesson_report(lessons, store.heads(), language)
            case "jsonl":
                yield from _log(store, rooms, request)
            case _:
                job = ToExport(lessons, request.room, request.round, request.artist)
                yield from _GAMES_FORMATS[format_name].write(job)


def _lessons(
    store: Store, rooms: list[str], request: ExportRequest, language: str
) -> Iterator[LoggedLesson]:
    for room in rooms:
        lessons = lessons_in(store, room, language)
        chosen = [request.matches(lesson) for lesson in lessons]
        if request.pseudonyms:  # A class is chosen by its real name.
            lessons = lessons_in(store, room, language, pseudonyms=True)
        yield from compress(lessons, chosen)


def _log(store: Store, rooms: list[str], request: ExportRequest) -> Iterator[bytes]:
    lines = write_log(store, rooms, pseudonyms=request.pseudonyms)
    others = [
        lesson
        for room in (rooms if request.class_name else ())
        for lesson in lessons_in(store, room)
        if not request.matches(lesson)
    ]
    return (_without(others, line) for line in lines) if others else lines


def _without(lessons: list[LoggedLesson], line: bytes) -> bytes:
    """A chain cannot be cut, so another class's events stay, with their personal parts erased."""
    record = json.loads(line)
    if any(record.get("room") == each.code and record["seq"] in each.span for each in lessons):
        record.pop("stand_in", None)
        return json_line(record | {"salt": None, "personal": None})
    return line
