"""Copies the sound lessons of a damaged log into a new file."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple

from server.log import schema
from server.log.chain import Head
from server.log.damage import end_of, links_of, rooms_in, with_day
from server.log.database import explained, open_to_read, open_to_write, suppress_damage

_MOST_ROWS_AT_ONCE = 1024
# Enough to cross some 200,000 rows that cannot be read, in ever longer strides.
_MOST_MISSES, _MISSES_AT_EACH_STRIDE = 20_000, 1_000


class Salvaged(NamedTuple):
    saved: int
    lost: list[str]
    incomplete: list[str]
    """Saved with every score, but with some names, typed text or recordings as if erased."""


def salvage(damaged: Path, new: Path) -> Salvaged:
    """Fills the empty file `new`. If not even the tables can be found, it holds no lesson."""
    with explained(new, "write"), closing(open_to_write(new)) as target:
        schema.upgrade(target, 0)
        with explained(damaged), closing(_open_leniently(damaged)) as source, target:
            salvaged = _copy(source, target)
        target.execute("VACUUM")
    return salvaged


def _open_leniently(path: Path) -> sqlite3.Connection:
    with suppress_damage():
        # With this setting, SQLite reads what is left of a file that has been cut short.
        return open_to_read(path, "PRAGMA writable_schema = ON")
    return sqlite3.connect(":memory:")


def _copy(source: sqlite3.Connection, target: sqlite3.Connection) -> Salvaged:
    """Tables are read row by row, so that a damaged index costs nothing."""
    for table, columns in (
        ("events", "room, seq, time, event, personal_digest, hash"),
        ("personal", "room, seq, salt, content"),
    ):
        places = ", ".join("?" for _ in columns.split())
        insert = f"INSERT OR IGNORE INTO {table} VALUES ({places})"
        target.executemany(insert, _readable_rows(source, table, columns))
    _copy_landmark_choice(source, target)

    rows = _readable_rows(source, "rooms", "code, events, head")
    heads = {room: Head(events, hash_) for room, events, hash_ in rows}
    oldest_first = target.execute("SELECT room FROM events GROUP BY room ORDER BY min(rowid)")
    rooms = dict.fromkeys([*(room for (room,) in oldest_first), *heads, *rooms_in(source)])
    lost, incomplete = [], []
    for room in rooms:
        if not _keep(target, room, heads.get(room)):
            lost.append(with_day(source, room))
        elif _personal_rows(target, room) < _personal_rows(source, room):
            incomplete.append(with_day(target, room))
    for table in ("events", "personal"):
        target.execute(f"DELETE FROM {table} WHERE room NOT IN (SELECT code FROM rooms)")
    return Salvaged(len(rooms) - len(lost), lost, incomplete)


def _keep(target: sqlite3.Connection, room: str, claimed: Head | None) -> bool:
    """Gives a head to a lesson whose chain is whole, even if its own head was lost."""
    spoilt = [(room, e.seq) for e in links_of(target, room) if not e.personal_is_intact()]
    target.executemany("DELETE FROM personal WHERE room = ? AND seq = ?", spoilt)
    head = end_of(target, room)
    if not head or not head.events or claimed not in (None, head):
        return False
    target.execute(
        "INSERT INTO rooms VALUES (?1, ?2, ?3, "
        "NOT EXISTS (SELECT 1 FROM events WHERE room = ?1 AND type = 'room_closed'))",
        (room, *head),
    )
    return True


def _personal_rows(db: sqlite3.Connection, room: str) -> int:
    """Counted in the index, which still knows of rows that cannot be read."""
    with suppress(sqlite3.DatabaseError):
        return int(
            db.execute("SELECT count(*) FROM personal WHERE room = ?", (room,)).fetchone()[0]
        )
    return 0


def _copy_landmark_choice(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    """If the teacher's choice cannot be read, the private one stands."""
    with suppress(sqlite3.DatabaseError):
        if ("no_landmarks",) not in source.execute("SELECT name FROM flags").fetchall():
            return
    target.execute("INSERT INTO flags VALUES ('no_landmarks')")


def _readable_rows(db: sqlite3.Connection, table: str, columns: str) -> Iterator[list[Any]]:
    """On meeting damage it tries single rows, further and further on, until one can be read."""
    query = f"SELECT rowid, {columns} FROM {table} WHERE rowid >= ? ORDER BY rowid LIMIT ?"
    start, at_once, misses = 0, 1, 0
    while misses < _MOST_MISSES:
        rows = None
        with suppress_damage():
            rows = db.execute(query, (start, at_once)).fetchall()
        if rows is None:
            if at_once == 1:
                start, misses = start + 1 + misses // _MISSES_AT_EACH_STRIDE, misses + 1
            at_once = 1
            continue
        if not rows:
            return
        yield from (values for _, *values in rows)
        start = max(start, rows[-1][0]) + 1
        at_once, misses = min(2 * at_once, _MOST_ROWS_AT_ONCE), 0
