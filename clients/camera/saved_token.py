"""The token of a seat, kept on disk so that starting the program again resumes the seat."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from hashlib import sha256
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from clients.camera.room_link import RoomLink
from lab.files import replacing


class SavedToken:
    def __init__(self, file: Path) -> None:
        self._file = file

    @property
    def token(self) -> str | None:
        return self._file.read_text() if self._file.exists() else None

    def keep(self, token: str) -> None:
        with replacing(self._file, mode=0o600) as draft:
            draft.write_text(token)

    def discard(self) -> None:
        self._file.unlink(missing_ok=True)


@contextmanager
def saved_token_for(folder: Path, link: RoomLink, names: Sequence[str]) -> Iterator[SavedToken]:
    """One that no running program holds, so that two on one computer get a seat each."""
    folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    for copy in count():
        file = folder / sha256(repr((*link, *names, copy)).encode()).hexdigest()[:32]
        lock = FileLock(file.with_suffix(".lock"), blocking=False, mode=0o600)
        with suppress(Timeout):
            lock.acquire()
            break
    try:
        yield SavedToken(file)
    finally:
        lock.release()
