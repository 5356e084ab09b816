"""The whole log as JSON Lines: a header with each room's head, then every record, exactly."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from typing import Any, Literal

from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic_core import to_json

from game_rules.errors import UserError
from server.evidence.chain import Head, Record
from server.evidence.pseudonyms import Pseudonyms
from server.evidence.store import Store

_RECORD = TypeAdapter(Record)
# JSON allows these raw, but editors and `splitlines` take them for the end of a line.
_LINE_BREAKS = {ord(char): f"\\u{ord(char):04x}" for char in "\x85\u2028\u2029"}


class Header(BaseModel):
    handplay_log: Literal[1]
    heads: dict[str, Head]


def write_log(store: Store, rooms: Sequence[str], *, pseudonyms: bool) -> Iterator[bytes]:
    heads = store.heads()
    header = Header(handplay_log=1, heads={room: heads[room] for room in rooms})
    yield json_line(header.model_dump())
    for room in rooms:
        yield from map(json_line, _disguised(store, room) if pseudonyms else store.records(room))


def json_line(value: object) -> bytes:
    return f"{to_json(value).decode().translate(_LINE_BREAKS)}\n".encode()


def _disguised(store: Store, room: str) -> Iterator[Record | dict[str, Any]]:
    """A changed part would not match its digest, so it counts as erased and goes beside."""
    pseudonyms = Pseudonyms(store, room)
    for record, event in store.events(room):
        if (disguised := pseudonyms.disguise(event)) == event:
            yield record
        else:
            stand_in = disguised.model_dump(mode="json", include=set(event.personal))
            yield asdict(record) | {"salt": None, "personal": None, "stand_in": stand_in}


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
