"""Opens the log's SQLite file, and says why when that fails. Only damage is called damage."""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath
from urllib.parse import quote

from game_rules.errors import UserError

RESCUE = "stop Handplay and run `handplay rescue`, which saves the sound lessons"

_LOCAL_DISK = "use a folder on this computer's own disk"
_REMEDIES = {
    sqlite3.SQLITE_FULL: "free some space",
    sqlite3.SQLITE_NOMEM: "close other programs, and try again",
    sqlite3.SQLITE_BUSY: "close the other program that is using it",
    sqlite3.SQLITE_READONLY: "make it and its folder writable, or use a copy of the folder",
    sqlite3.SQLITE_PERM: "check its permissions",
    sqlite3.SQLITE_CANTOPEN: f"check its permissions and its folder's, or {_LOCAL_DISK}",
    sqlite3.SQLITE_IOERR: f"check that its disk or network share is there, or {_LOCAL_DISK}",
    sqlite3.SQLITE_PROTOCOL: f"its network share cannot lock files, so {_LOCAL_DISK}",
}
_MAY_BE_NO_SHARED_MEMORY = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_IOERR)
_WITHOUT_LOCKS = "win32-none" if sys.platform == "win32" else "unix-none"


class DamagedFileError(UserError):
    """The log's own bytes are at fault, and not its disk, its folder or its version."""


def uri_of(path: PurePath) -> str:
    r"""SQLite refuses a URI with a host, so a share's \\server goes in the path."""
    return f"file:///{quote(os.fsencode(path.as_posix().removeprefix('/')), safe='/:')}"


def wal_of(path: Path) -> Path:
    """The write-ahead log, which holds the latest commits until SQLite moves them to the file."""
    return path.with_name(f"{path.name}-wal")


def open_to_write(path: Path) -> sqlite3.Connection:
    return _connect(
        path,
        "mode=rw",
        "PRAGMA synchronous = FULL",
        "PRAGMA fullfsync = ON",  # On macOS, a plain fsync leaves the data in the drive's cache.
        "PRAGMA secure_delete = ON",
        "PRAGMA journal_mode = WAL",
    )


def open_to_read(path: Path, *settings: str) -> sqlite3.Connection:
    """Even a reader makes files beside the log, to share with a writer.

    In a read-only folder, and on some network shares, it cannot. No server can be writing there
    either, so the log is then read without them.
    """
    first_read = (*settings, "PRAGMA user_version")
    try:
        return _connect(path, "mode=ro", *first_read)
    except sqlite3.OperationalError as error:
        if _code(error) not in _MAY_BE_NO_SHARED_MEMORY:
            raise
    if not wal_of(path).exists():
        return _connect(path, "mode=ro&immutable=1", *first_read)
    alone = "PRAGMA locking_mode = EXCLUSIVE"
    return _connect(path, f"mode=ro&vfs={_WITHOUT_LOCKS}", alone, *first_read)


def is_damage(error: sqlite3.DatabaseError) -> bool:
    return _code(error) not in _REMEDIES


@contextmanager
def suppress_damage() -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise


@contextmanager
def explained(path: Path, verb: str = "read") -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        cause = str(error).partition(" with text ")[0]  # Python quotes a cell that is not UTF-8.
        if is_damage(error):
            raise DamagedFileError(
                f"Cannot {verb} {path}, which is damaged ({cause}); {RESCUE}."
            ) from None
        raise UserError(f"Cannot {verb} {path} ({cause}); {_REMEDIES[_code(error)]}.") from None


def _connect(path: Path, options: str, *statements: str) -> sqlite3.Connection:
    # Each connection is used by one thread at a time, though not always the one that opened it.
    db = sqlite3.connect(f"{uri_of(path.resolve())}?{options}", uri=True, check_same_thread=False)
    try:
        for statement in statements:
            db.execute(statement).fetchall()
    except sqlite3.Error:
        db.close()
        raise
    return db


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
