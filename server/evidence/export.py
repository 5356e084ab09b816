"""Exports, streamed. The teacher page and the command line both come here."""

import csv
import io
from collections.abc import Callable, Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from game_rules.errors import UserError
from server.evidence.chain import Head
from server.evidence.jsonl import write_log
from server.evidence.round_log import COLUMNS, round_log
from server.evidence.store import Store

_BYTE_ORDER_MARK = "\ufeff"  # Without it, Excel reads UTF-8 as the local code page.
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_CHUNK_CHARACTERS = 64 * 1024


class Format(NamedTuple):
    media_type: str
    write: Callable[[Store, Mapping[str, Head]], Iterator[str]]


def export(evidence: Path, format_name: str, room: str | None) -> Iterator[bytes]:
    """A missing file or room is raised here, before the caller has begun to write anything."""
    chunks = _chunks(evidence, FORMATS[format_name], room)
    return chain([next(chunks)], chunks)


def _chunks(evidence: Path, format_: Format, room: str | None) -> Iterator[bytes]:
    with Store.reading(evidence) as store:
        heads = store.heads()
        if room is not None:
            if room not in heads:
                raise UserError(f"There is no room {room} in the log; check the code.")
            heads = {room: heads[room]}
        buffer = io.StringIO()
        for text in format_.write(store, heads):
            buffer.write(text)
            if buffer.tell() >= _CHUNK_CHARACTERS:
                yield buffer.getvalue().encode()
                buffer = io.StringIO()
        yield buffer.getvalue().encode()


class _Echo:
    """Lets `csv.writer` return each line rather than write it."""

    def write(self, line: str) -> str:
        return line


def _csv(store: Store, heads: Mapping[str, Head]) -> Iterator[str]:
    writer = csv.writer(_Echo())
    yield _BYTE_ORDER_MARK + writer.writerow(COLUMNS)
    for room in heads:
        for row in round_log(store.events(room)):
            yield writer.writerow([_cell(row.get(column)) for column in COLUMNS])


def _cell(value: float | str | None) -> float | str | None:
    if isinstance(value, bool):
        return "true" if value else "false"
    # The apostrophe stops a spreadsheet from running text. A negative number is not text.
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_STARTS) else value


def _jsonl(store: Store, heads: Mapping[str, Head]) -> Iterator[str]:
    return write_log(heads, chain.from_iterable(map(store.records, heads)))


FORMATS = {
    "csv": Format("text/csv; charset=utf-8", _csv),
    "jsonl": Format("application/jsonl", _jsonl),
}
