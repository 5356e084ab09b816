"""The SQLite file that holds every room's chain."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from game_rules.errors import UserError
from game_rules.protocol.api import RoomSummary
from game_rules.room.events import Event, RoomClosed
from server.evidence.chain import Head, Record, canonical, link

SCHEMA_VERSION = 1

_SCHEMA = f"""
BEGIN;
CREATE TABLE rooms (
    code TEXT PRIMARY KEY, events INTEGER NOT NULL, head TEXT NOT NULL, open INTEGER NOT NULL
);
CREATE TABLE events (
    room TEXT NOT NULL, seq INTEGER NOT NULL, time TEXT NOT NULL, event TEXT NOT NULL,
    personal_digest TEXT, hash TEXT NOT NULL, PRIMARY KEY (room, seq)
);
CREATE TABLE personal (
    room TEXT NOT NULL, seq INTEGER NOT NULL, salt TEXT NOT NULL, content TEXT NOT NULL,
    PRIMARY KEY (room, seq)
);
PRAGMA user_version = {SCHEMA_VERSION};
COMMIT;
"""


class Batch(NamedTuple):
    room: str
    time: str
    events: Sequence[Event]


class DamagedEventError(UserError):
    def __init__(self, room: str, seq: int, fault: str) -> None:
        super().__init__(f"Event {seq} of room {room} {fault}.")


class Store:
    def __init__(self, path: Path, mode: str) -> None:
        self._path = path
        uri = f"{path.resolve().as_uri()}?mode={mode}"
        # Each store is used by one thread at a time, though not always the one that opened it.
        self._db = sqlite3.connect(uri, uri=True, check_same_thread=False)

    @classmethod
    def writing(cls, path: Path) -> "Store":
        path.touch(mode=0o600)
        store = cls(path, "rw")
        with _explained(path):
            if store._version() == 0:
                store._db.executescript(_SCHEMA)
            store._db.execute("PRAGMA journal_mode = WAL")
            store._db.execute("PRAGMA synchronous = FULL")
        return store

    @classmethod
    @contextmanager
    def reading(cls, path: Path) -> Iterator["Store"]:
        """One unchanging picture of the file, even while a server writes to it."""
        if not path.exists():
            raise UserError(f"No lesson has been logged in {path.parent}; check --data-dir.")
        with _explained(path), closing(cls(path, "ro")) as store:
            store._db.execute("BEGIN")
            store._version()
            yield store

    def close(self) -> None:
        self._db.close()

    def append(self, batches: Sequence[Batch]) -> None:
        """All of them or none, and on disk when this returns."""
        with self._db:
            for room, time, events in batches:
                found = self._db.execute("SELECT events, head FROM rooms WHERE code = ?", (room,))
                head = Head(*found.fetchone() or ())
                for event in events:
                    record = link(room, head, time, event)
                    self._insert(record)
                    head = Head(record.seq, record.hash)
                self._db.execute(
                    "INSERT INTO rooms VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE "
                    "SET events = excluded.events, head = excluded.head, open = excluded.open",
                    (room, *head, not isinstance(events[-1], RoomClosed)),
                )

    def heads(self) -> dict[str, Head]:
        """Every room's, oldest first."""
        rows = self._db.execute("SELECT code, events, head FROM rooms ORDER BY rowid")
        return {code: Head(events, head) for code, events, head in rows}

    def logged_rooms(self) -> list[str]:
        """The rooms that have events, which in a sound file are those that have heads."""
        return [room for (room,) in self._db.execute("SELECT DISTINCT room FROM events")]

    def records(self, room: str) -> Iterator[Record]:
        rows = self._db.execute(
            "SELECT seq, time, event, personal_digest, hash, salt, content FROM events "
            "LEFT JOIN personal USING (room, seq) WHERE room = ? ORDER BY seq",
            (room,),
        )
        for seq, time, event, digest, hash_, salt, content in rows:
            try:
                personal = json.loads(content) if content is not None else None
                yield Record(room, seq, time, json.loads(event), digest, hash_, salt, personal)
            except (ValueError, TypeError):
                raise DamagedEventError(room, seq, "is not JSON") from None

    def events(self, room: str) -> Iterator[tuple[Record, Event]]:
        for record in self.records(room):
            try:
                yield record, record.whole_event()
            except (ValueError, TypeError):
                raise DamagedEventError(room, record.seq, "is damaged") from None

    def open_rooms(self) -> Iterator[tuple[str, list[Event], float]]:
        """Each with its history, and the Unix time of its last event."""
        with _explained(self._path):
            for (code,) in self._db.execute("SELECT code FROM rooms WHERE open").fetchall():
                if history := list(self.events(code)):
                    last = datetime.fromisoformat(history[-1][0].time)
                    yield code, [event for _, event in history], last.timestamp()

    def summaries(self, most: int) -> list[RoomSummary]:
        rows = self._db.execute(
            "SELECT code, time, json_extract(event, '$.simulated'), open FROM rooms "
            "JOIN events ON room = code AND seq = 1 ORDER BY open DESC, rooms.rowid DESC LIMIT ?",
            (most,),
        )
        return [
            RoomSummary(code=code, opened=time, simulated=simulated, open=is_open)
            for code, time, simulated, is_open in rows
        ]

    def _insert(self, record: Record) -> None:
        place = (record.room, record.seq)
        self._db.execute(
            "INSERT INTO events VALUES (?, ?, ?, ?, ?, ?)",
            (*place, record.time, canonical(record.event), record.personal_digest, record.hash),
        )
        if record.personal:
            self._db.execute(
                "INSERT INTO personal VALUES (?, ?, ?, ?)",
                (*place, record.salt, canonical(record.personal)),
            )

    def _version(self) -> int:
        version: int = self._db.execute("PRAGMA user_version").fetchone()[0]
        if version > SCHEMA_VERSION:
            raise UserError(f"{self._path} was written by a newer Handplay; upgrade to open it.")
        return version


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        raise UserError(
            f"Cannot read {path} ({error}); restore a copy, or move it aside to start afresh."
        ) from None
