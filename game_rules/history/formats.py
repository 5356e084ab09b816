"""The shapes in which lessons are exported."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from pydantic_core import to_json

from game_rules.history.lessons import LoggedLesson

type Cell = int | float | str | bool | None
type Row = tuple[Cell, ...]

# JSON allows these raw, but editors and `splitlines` take them for the end of a line.
_LINE_BREAKS = {ord(char): f"\\u{ord(char):04x}" for char in "\x85\u2028\u2029"}


class Sheet(NamedTuple):
    columns: Sequence[str]
    rows: Callable[[LoggedLesson], Iterable[Row]]


class ToExport(NamedTuple):
    lessons: Iterable[LoggedLesson]
    room: str | None
    round: int | None
    artist: str | None


class ExportFormat(NamedTuple):
    extension: str
    write: Callable[[ToExport], Iterable[bytes]]
    of_one_round: bool = False


def json_line(value: object) -> bytes:
    return f"{to_json(value).decode().translate(_LINE_BREAKS)}\n".encode()


def json_lines(extension: str, records: Callable[[LoggedLesson], Iterable[object]]) -> ExportFormat:
    return ExportFormat(
        extension, lambda job: (json_line(r) for lesson in job.lessons for r in records(lesson))
    )
