"""The whole log as JSON Lines: a header with each room's head, then every record, exactly."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Literal

from pydantic import BaseModel, TypeAdapter, ValidationError

from game_rules.errors import UserError
from server.evidence.chain import Head, Record

_RECORD = TypeAdapter(Record)
# JSON allows these raw, but editors and `splitlines` take them for the end of a line.
_LINE_BREAKS = {ord(char): f"\\u{ord(char):04x}" for char in "\x85\u2028\u2029"}


class Header(BaseModel):
    handplay_log: Literal[1]
    heads: dict[str, Head]


def write_log(heads: Mapping[str, Head], records: Iterable[Record]) -> Iterator[str]:
    yield Header(handplay_log=1, heads=dict(heads)).model_dump_json() + "\n"
    for record in records:
        yield _RECORD.dump_json(record).decode().translate(_LINE_BREAKS) + "\n"


def read_log(lines: Iterable[bytes]) -> tuple[dict[str, Head], Iterator[Record]]:
    numbered = ((number, line) for number, line in enumerate(lines, start=1) if line.strip())
    try:
        header = Header.model_validate(json.loads(next(numbered)[1]))
    except (StopIteration, ValueError):
        raise UserError(
            "This is not a Handplay log; make one with `handplay export --format jsonl`."
        ) from None
    return header.heads, (_record(number, line) for number, line in numbered)


def _record(number: int, line: bytes) -> Record:
    try:
        return _RECORD.validate_json(line, strict=True)
    except ValidationError:
        raise UserError(f"Line {number} is not a whole event; the file is cut or edited.") from None
