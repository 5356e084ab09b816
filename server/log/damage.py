"""Finds damage in the log's file.

SQLite's own check sees a broken page, but not whose it was, nor changed text. Each lesson's hash
chain sees both. Nothing is parsed or replayed, which makes this much quicker than `verify`.
"""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from server.log.chain import Head, StoredRecord
from server.log.database import RESCUE, DamagedFileError, explained, open_to_read, suppress_damage

LINKS = (
    "SELECT room, seq, time, event, personal_digest, hash, salt, content FROM events "
    "LEFT JOIN personal USING (room, seq) WHERE room = ? ORDER BY seq"
)

_MOST_NAMED = 10


class DamagedLogError(DamagedFileError):
    def __init__(self, where: Path, lessons: Sequence[str]) -> None:
        super().__init__(where, lessons)  # As they are, so that it can cross between processes.
        self.lessons = lessons
        self.finding = f"{where} is damaged{f', in {named(lessons)}' if lessons else ''}"

    def __str__(self) -> str:
        return f"{self.finding}; {RESCUE}."


def check_log(path: Path) -> None:
    """Raises `DamagedLogError`, naming every lesson that is harmed."""
    with explained(path), closing(open_to_read(path)) as db:
        harmed = []
        for room in rooms_in(db):
            db.execute("BEGIN")  # A server may be writing: read head and events as of one moment.
            if not is_sound(db, room):
                harmed.append(room)
            db.rollback()
        if harmed or _rows(db, "PRAGMA integrity_check(1)") != [("ok",)]:
            raise DamagedLogError(path, [with_day(db, room) for room in harmed])


def rooms_in(db: sqlite3.Connection) -> list[str]:
    """Every code that can still be read, in a head or in an event."""
    queries = ("SELECT code FROM rooms ORDER BY rowid", "SELECT DISTINCT room FROM events")
    return [*{room: None for query in queries for (room,) in _rows(db, query)}]


def is_sound(db: sqlite3.Connection, room: str) -> bool:
    with suppress_damage():
        claimed = db.execute("SELECT events, head FROM rooms WHERE code = ?", (room,)).fetchone()
        return end_of(db, room) == (claimed or Head())
    return False


def links_of(db: sqlite3.Connection, room: str) -> Iterator[StoredRecord]:
    return map(StoredRecord._make, db.execute(LINKS, (room,)))


def end_of(db: sqlite3.Connection, room: str) -> Head | None:
    """None if the chain is broken."""
    head = Head()
    for link in links_of(db, room):
        if not (link.follows(head) and link.personal_is_intact()):
            return None
        head = Head(link.seq, link.hash)
    return head


def with_day(db: sqlite3.Connection, room: str) -> str:
    """A teacher knows a lesson by its day better than by its code."""
    first = _rows(db, "SELECT date(time, 'localtime') FROM events WHERE room = ? LIMIT 1", room)
    return f"{room} of {first[0][0]}" if first and first[0][0] else room


def named(lessons: Sequence[str]) -> str:
    others = len(lessons) - _MOST_NAMED
    listed = ", ".join(lessons[:_MOST_NAMED]) + (f" and {others} more" if others > 0 else "")
    return f"lesson{'s' if len(lessons) > 1 else ''} {listed}"


def _rows(db: sqlite3.Connection, query: str, *values: str) -> list[Any]:
    """No rows, if damage stands in the way."""
    with suppress_damage():
        return db.execute(query, values).fetchall()
    return []
