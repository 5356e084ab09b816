"""The SQLite file that holds every room's chain."""

import json
import sqlite3
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal, NamedTuple

from game_rules.errors import UserError
from game_rules.games.all_games import GAMES
from game_rules.history.event_log import WHOLE_LOG, Logged
from game_rules.lesson.events import Event, GameStarted, Recorded, RoomClosed
from game_rules.model import BaseEvent
from server.http.bodies import RoomSummary
from server.log import schema
from server.log.chain import EVENT, Head, Record, StoredRecord, chained
from server.log.damage import LINKS, DamagedLogError, check_log, is_sound, links_of, with_day
from server.log.database import explained, is_damage, open_to_read, open_to_write

type Flag = Literal["no_landmarks", "needs_scrubbing"]

_WITHOUT_LANDMARKS = {name for name, game in GAMES.items() if not game.history.records_landmarks}
_BYTES_CHECKED_AT_ONCE = 2_000_000


class Batch(NamedTuple):
    room: str
    time: str
    events: Sequence[Event]


class OpenLesson(NamedTuple):
    code: str
    history: list[Event]
    last_event_s: float


class DamagedEventError(UserError):
    def __init__(self, room: str, seq: int, fault: str) -> None:
        super().__init__(room, seq, fault)  # As they are, so that it can cross between processes.

    def __str__(self) -> str:
        return "Event {1} of room {0} {2}.".format(*self.args)


class Store:
    def __init__(self, path: Path, db: sqlite3.Connection) -> None:
        self._path = path
        self._db = db

    @classmethod
    def writing(cls, path: Path) -> Store:
        """Checks a short log, or one in which damage was found. A server checks the rest later."""
        if not path.exists():
            path.touch(mode=0o600)  # SQLite gives its other files the same mode.
        version, note = _version(path), damage_note(path)
        if version and (note.exists() or path.stat().st_size <= _BYTES_CHECKED_AT_ONCE):
            check_log(path)
        with explained(path, "change"):
            store = cls(path, open_to_write(path))
            schema.upgrade(store._db, version)
            with store._db:  # SQLite opens a read-only file without a word, until it must write.
                store._db.execute("DELETE FROM flags WHERE false")
            if store.flag("needs_scrubbing"):
                store.scrub()
        note.unlink(missing_ok=True)
        return store

    @classmethod
    def stand_in(cls, path: Path) -> Store:
        """For a log that could not be opened. It holds no lesson, and takes none."""
        db = sqlite3.connect(":memory:", check_same_thread=False)
        schema.upgrade(db, 0)
        db.execute("PRAGMA query_only = ON")
        return cls(path, db)

    @classmethod
    @contextmanager
    def reading(cls, path: Path) -> Iterator[Store]:
        """One unchanging picture of the file, even while a server writes to it."""
        if not path.exists() or not (version := _version(path)):
            raise UserError(f"No lesson has been logged in {path.parent}; check --data-dir.")
        if version < len(schema.STEPS):
            cls.writing(path).close()
        with explained(path), closing(cls(path, open_to_read(path))) as store:
            store._db.execute("BEGIN")
            yield store

    def check(self, rooms: Iterable[str]) -> None:
        """Raises `DamagedLogError` unless these lessons are as they were written."""
        if harmed := [room for room in rooms if not is_sound(self._db, room)]:
            raise DamagedLogError(self._path, [with_day(self._db, room) for room in harmed])

    def close(self) -> None:
        self._db.close()

    def append(self, batches: Sequence[Batch]) -> None:
        """All of them or none, and on disk when this returns."""
        with self._db:
            for batch in batches:
                self._extend(batch)

    def erase(
        self, rooms: Iterable[str], personal: Iterable[tuple[str, int]], follow_ups: Iterable[Batch]
    ) -> None:
        """Deletes whole rooms and the personal part of some events. `scrub` must follow."""
        with explained(self._path, "change"), self._db:
            self._db.execute("INSERT OR IGNORE INTO flags VALUES ('needs_scrubbing')")
            self._db.executemany("DELETE FROM personal WHERE room = ? AND seq = ?", personal)
            for room in rooms:
                self._db.execute("DELETE FROM personal WHERE room = ?", (room,))
                self._db.execute("DELETE FROM events WHERE room = ?", (room,))
                self._db.execute("DELETE FROM rooms WHERE code = ?", (room,))
            for batch in follow_ups:
                self._extend(batch)

    def take_lessons_of(self, other_log: Path) -> None:
        """Copies every lesson whole, or none.

        Each room has a chain of its own, so it is as checkable here as it was there.
        """
        with Store.reading(other_log) as other, explained(self._path, "change"), self._db:
            ours = self.heads()
            for room, head in other.heads().items():
                if room not in ours:
                    self._insert([*links_of(other._db, room)], other.is_open(room))
                elif all(link.hash != head.hash for link in links_of(self._db, room)):
                    raise UserError(f"Both logs have a lesson {room}; forget one of them first.")
            # Rooms are listed in the order of their rows, which must stay oldest first.
            by_age = self._db.execute(
                "SELECT rooms.* FROM rooms LEFT JOIN events ON room = code AND seq = 1 "
                "ORDER BY time, rooms.rowid"
            ).fetchall()
            self._db.execute("DELETE FROM rooms")
            self._db.executemany("INSERT INTO rooms VALUES (?, ?, ?, ?)", by_age)

    def end_open_lessons(self) -> None:
        """For a log that no server is running."""
        with explained(self._path, "change"):
            ending = [RoomClosed(reason="teacher")]
            self.append(
                [Batch(room, timestamp(), ending) for room in self.heads() if self.is_open(room)]
            )

    def scrub(self) -> bool:
        """Rewrites the file and empties the WAL, since deleted text lingers in both.

        False if a reader or a lack of space stood in the way. The next start then tries again.
        """
        try:
            self._db.execute("VACUUM")
            blocked = self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
        except sqlite3.OperationalError:
            return False
        self.set_flag("needs_scrubbing", blocked)
        return not blocked

    def flag(self, name: Flag) -> bool:
        return bool(self._db.execute("SELECT 1 FROM flags WHERE name = ?", (name,)).fetchall())

    def set_flag(self, name: Flag, on: bool) -> None:
        with explained(self._path, "change"), self._db:
            self._db.execute("DELETE FROM flags WHERE name = ?", (name,))
            if on:
                self._db.execute("INSERT INTO flags VALUES (?)", (name,))

    def copy_to(self, path: Path) -> None:
        with explained(path, "write"), closing(sqlite3.connect(path)) as copy:
            self._db.backup(copy)

    def heads(self) -> dict[str, Head]:
        """Every room's, oldest first."""
        with explained(self._path):
            rows = self._db.execute("SELECT code, events, head FROM rooms ORDER BY rowid")
            return {code: Head(events, head) for code, events, head in rows}

    def is_open(self, room: str) -> bool:
        found = self._db.execute("SELECT 1 FROM rooms WHERE code = ? AND open", (room,))
        return bool(found.fetchall())

    def count(self, room: str, kind: type[BaseEvent]) -> int:
        query = "SELECT count(*) FROM events WHERE room = ? AND type = ?"
        return int(self._db.execute(query, (room, _type_of(kind))).fetchone()[0])

    def logged_rooms(self) -> list[str]:
        """The rooms that have events, which in a sound file are those that have heads."""
        return [room for (room,) in self._db.execute("SELECT DISTINCT room FROM events")]

    def records(self, room: str) -> Iterator[Record]:
        for _, seq, time, event, digest, hash_, salt, content in self._rows_of(room, LINKS):
            try:
                personal = json.loads(content) if content is not None else None
                yield Record(room, seq, time, json.loads(event), digest, hash_, salt, personal)
            except ValueError, TypeError, RecursionError:
                raise DamagedEventError(room, seq, "is not JSON") from None

    def events(self, room: str) -> Iterator[Logged]:
        return self._parsed(room, "ORDER BY seq")

    def some_events(
        self, room: str, kinds: Collection[type[BaseEvent]], span: range = WHOLE_LOG
    ) -> Iterator[Logged]:
        """Reads nothing of the other kinds, which are most of a file."""
        return self._parsed(
            room,
            "AND seq IN (SELECT seq FROM events INDEXED BY events_by_type "
            "WHERE room = ?1 AND type IN (SELECT value FROM json_each(?2)) "
            "AND seq >= ?3 AND seq < ?4) ORDER BY seq",
            json.dumps([_type_of(kind) for kind in kinds]),
            span.start,
            span.stop,
        )

    def _parsed(self, room: str, clauses: str, *values: object) -> Iterator[Logged]:
        query = (
            "SELECT seq, time, event, content FROM events LEFT JOIN personal USING (room, seq) "
            f"WHERE room = ?1 {clauses}"
        )
        for seq, time, event, personal in self._rows_of(room, query, *values):
            whole = f"{event[:-1]},{personal[1:]}" if personal else event  # Two objects as one.
            try:
                yield Logged(seq, time, EVENT.validate_json(whole))
            except ValueError:
                raise DamagedEventError(room, seq, "is damaged") from None

    def open_rooms(self, among: Collection[str] | None = None) -> Iterator[OpenLesson]:
        with explained(self._path):
            for (code,) in self._db.execute("SELECT code FROM rooms WHERE open").fetchall():
                if among is not None and code not in among:
                    continue
                self.check([code])
                if history := list(self.events(code)):
                    last = datetime.fromisoformat(history[-1].time)
                    yield OpenLesson(code, [each.event for each in history], last.timestamp())

    def summaries(self, most: int = -1) -> list[RoomSummary]:
        """Open rooms first, and then the newest. With no number, all of them."""
        rows = self._db.execute(
            "SELECT code, time, json_extract(event, '$.simulated'), open FROM rooms "
            "JOIN events ON room = code AND seq = 1 ORDER BY open DESC, rooms.rowid DESC LIMIT ?",
            (most,),
        )
        return [
            RoomSummary(code=code, opened=time, simulated=simulated, open=is_open)
            for code, time, simulated, is_open in rows
        ]

    def _rows_of(self, room: str, query: str, *values: object) -> Iterator[Any]:
        try:
            # Not `yield from`, which would close the cursor even after its database has closed.
            for row in self._db.execute(query, (room, *values)):  # noqa: UP028
                yield row
        except sqlite3.DatabaseError as error:
            if is_damage(error):
                raise DamagedLogError(self._path, [with_day(self._db, room)]) from None
            raise

    def _extend(self, batch: Batch) -> None:
        room, time, events = batch
        found = self._db.execute("SELECT events, head FROM rooms WHERE code = ?", (room,))
        head = Head(*found.fetchone() or ())
        links: list[StoredRecord] = []
        for event in self._as_kept(room, events):
            links.append(newest := chained(room, head, time, event))
            head = Head(newest.seq, newest.hash)
        self._insert(links, not any(isinstance(event, RoomClosed) for event in events))

    def _insert(self, links: Sequence[StoredRecord], stays_open: bool) -> None:
        """Adds to the end of one room's chain."""
        self._db.executemany(
            "INSERT INTO events VALUES (?, ?, ?, ?, ?, ?)", [each[:6] for each in links]
        )
        self._db.executemany(
            "INSERT INTO personal VALUES (?, ?, ?, ?)",
            [(each.room, each.seq, each.salt, each.personal) for each in links if each.personal],
        )
        self._db.executemany(
            "INSERT INTO rooms VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE "
            "SET events = excluded.events, head = excluded.head, open = open AND excluded.open",
            [(last.room, last.seq, last.hash, stays_open) for last in links[-1:]],
        )

    def _as_kept(self, room: str, events: Sequence[Event]) -> Iterator[Event]:
        if not self.flag("no_landmarks"):
            yield from events
            return
        (game,) = self._db.execute(
            "SELECT json_extract(event, '$.game') FROM events INDEXED BY events_by_type "
            "WHERE room = ? AND type = 'game_started' ORDER BY seq DESC LIMIT 1",
            (room,),
        ).fetchone() or (None,)
        for event in events:
            game = event.game if isinstance(event, GameStarted) else game
            is_landmarks = isinstance(event, Recorded) and game not in _WITHOUT_LANDMARKS
            yield event.model_copy(update={"base64": None}) if is_landmarks else event


def damage_note(path: Path) -> Path:
    """The file in which a running server leaves word of damage that it has found in this log."""
    return path.with_name("damage.txt")


def timestamp() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


def _type_of(kind: type[BaseEvent]) -> str:
    return str(kind.model_fields["type"].default)


def _version(path: Path) -> int:
    """Looks without writing, so that a file that is refused stays as it was."""
    with explained(path), closing(open_to_read(path)) as db:
        version, tables = db.execute(
            "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
        ).fetchone()
    if tables and not version:
        raise UserError(f"{path} is another program's database; move it aside.")
    if version > len(schema.STEPS):
        raise UserError(f"{path} was written by a newer Handplay; upgrade to open it.")
    return int(version)
