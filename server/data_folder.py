"""The data folder: what is in it, and who holds it."""

import json
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from firmware.radio_settings import RadioSettings
from game_rules.errors import UserError
from lab.files import make_folder, replacing

RADIO_FILE = "radio.json"


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.evidence = path / "evidence.sqlite3"
        self.certificate = path / "certificate.pem"
        self.prompts = path / "prompts"
        self.shared = path / "shared"
        self._key = path / "teacher.key"
        self._whereabouts = path / "server.json"
        self._last_url = path / "address.txt"
        self._lock = FileLock(path / "server.lock", blocking=False, mode=0o600)

    def __reduce__(self) -> tuple[type[DataFolder], tuple[Path]]:
        """Another process is sent the place, and not the hold on it."""
        return DataFolder, (self.path,)

    @contextmanager
    def hold(self) -> Iterator[None]:
        """Claims the folder, ready for use."""
        with self.claim():
            self.set_up_if_new()
            yield

    def set_up_if_new(self) -> None:
        if not self.has_key:
            if not (radio := self.path / RADIO_FILE).exists():
                write_private(radio, [RadioSettings.fresh().as_json()])
            write_private(self._key, [new_key().encode()])

    @contextmanager
    def claim(self) -> Iterator[None]:
        """Keeps other processes out. The system lets go of it however this one ends."""
        try:
            make_folder(self.path)
            self._lock.acquire()
        except Timeout:
            raise UserError(
                f"Handplay is already running on {self.path}; `handplay teacher` opens its page."
            ) from None
        except OSError as error:
            raise UserError(
                f"Cannot use {self.path} ({error.strerror}); choose another with --data-dir."
            ) from None
        try:
            self._whereabouts.unlink(missing_ok=True)
            yield
        finally:
            self._whereabouts.unlink(missing_ok=True)
            self._lock.release()

    @property
    def is_served(self) -> bool:
        return self._whereabouts.exists() and self._is_held()

    @property
    def has_key(self) -> bool:
        return self._key.exists()

    def teacher_key(self) -> str:
        key = self._key.read_text("utf-8", "replace").strip()
        if key and key.isascii() and key.isprintable():  # A page of zeros would be easy to guess.
            return key
        raise UserError(f"{self._key} is empty or damaged; delete it, and a new key will be made.")

    def check_output(self, path: Path) -> None:
        """A slip of the hand in `-o` must not replace a log."""
        inside = path.resolve().is_relative_to(self.path.resolve())
        if inside and path.name.startswith(self.evidence.name):
            raise UserError(f"{path} is the log itself; choose another file to write to.")

    def announce(self, url: str, remote_url: str) -> None:
        whereabouts = json.dumps({"url": url, "remote_url": remote_url})
        write_private(self._whereabouts, [whereabouts.encode()])
        write_private(self._last_url, [remote_url.encode()])

    def last_remote_url(self) -> str | None:
        """Where other machines reached the server when it last started, if it ever has."""
        return self._last_url.read_text("utf-8", "replace") if self._last_url.exists() else None

    def server_url(self, *, remote: bool = False) -> str:
        """Where the server that holds this folder listens, for this machine or for another."""
        if self.is_served:
            return str(
                json.loads(self._whereabouts.read_bytes())["remote_url" if remote else "url"]
            )
        raise UserError(f"No server is running on {self.path}; start one with `handplay serve`.")

    def teacher_link(self, room: str | None, *, remote: bool = False) -> str:
        """The key rides in the fragment, which browsers never send."""
        query = f"?room={room}" if room else ""
        return f"{self.server_url(remote=remote)}/teacher{query}#key={self.teacher_key()}"

    def _is_held(self) -> bool:
        try:
            with FileLock(self._lock.lock_file, blocking=False, mode=0o600):
                return False
        except Timeout:
            return True


def new_key() -> str:
    return secrets.token_urlsafe(24)


def write_private(path: Path, chunks: Iterable[bytes]) -> None:
    """Writes a file that only its owner can read, whole or not at all."""
    with replacing(path, mode=0o600) as draft, draft.open("wb") as file:
        file.writelines(chunks)
