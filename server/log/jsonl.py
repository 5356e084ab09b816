"""The whole log as JSON Lines: a header with each room's head, then every record, exactly."""

from codecs import BOM_UTF8
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any, BinaryIO, Literal

from pydantic import BaseModel, TypeAdapter, ValidationError

from game_rules.errors import UserError
from game_rules.history.formats import json_line
from server.log.chain import Head, Record
from server.log.store import Store
from server.privacy.pseudonyms import Pseudonyms

_RECORD = TypeAdapter(Record)
_LONGEST_LINE_BYTES = 16 * 1024 * 1024  # Several times the results of a full room's longest round.
_MOST_BLANK_LINES_TOGETHER = 1_000


class Header(BaseModel):
    handplay_log: Literal[1]
    heads: dict[str, Head]


def write_log(store: Store, rooms: Sequence[str], *, pseudonyms: bool) -> Iterator[bytes]:
    heads = store.heads()
    header = Header(handplay_log=1, heads={room: heads[room] for room in rooms})
    yield json_line(header.model_dump())
    for room in rooms:
        yield from map(json_line, _disguised(store, room) if pseudonyms else store.records(room))


def _disguised(store: Store, room: str) -> Iterator[Record | dict[str, Any]]:
    """A changed part would not match its digest, so it counts as erased and goes beside."""
    pseudonyms = Pseudonyms(store, room)
    for record, (_, _, event) in zip(store.records(room), store.events(room), strict=True):
        if (disguised := pseudonyms.disguise(event)) == event:
            yield record
        else:
            stand_in = disguised.model_dump(mode="json", include=set(event.personal))
            yield asdict(record) | {"salt": None, "personal": None, "stand_in": stand_in}


def read_log(file: BinaryIO) -> tuple[dict[str, Head], Iterator[Record]]:
    lines = _numbered_lines(file)
    try:
        header = Header.model_validate_json(next(lines)[1].removeprefix(BOM_UTF8))
    except StopIteration, ValidationError, UserError:
        raise UserError(
            "This is not a Handplay log; make one with `handplay export -o log.jsonl`."
        ) from None
    return header.heads, (_record(number, line) for number, line in lines)


def _numbered_lines(file: BinaryIO) -> Iterator[tuple[int, bytes]]:
    """Leaves out blank ones, and never holds more of a wrong file than one event could fill."""
    last_filled = 0
    for number, line in enumerate(iter(lambda: file.readline(_LONGEST_LINE_BYTES), b""), start=1):
        if len(line) == _LONGEST_LINE_BYTES or number - last_filled > _MOST_BLANK_LINES_TOGETHER:
            raise _not_an_event(number)
        if line.strip():
            last_filled = number
            yield number, line


def _record(number: int, line: bytes) -> Record:
    try:
        return _RECORD.validate_json(line, strict=True)
    except ValidationError:
        raise _not_an_event(number) from None


def _not_an_event(number: int) -> UserError:
    return UserError(f"Line {number} is not a whole event; the file is cut or edited.")
