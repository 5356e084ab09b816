"""The prompt banks: files in the data folder, which a teacher edits there or from the page."""

import logging
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from random import Random
from threading import RLock
from typing import NamedTuple

from game_rules.errors import UserError
from game_rules.prompts import Bank
from game_rules.text.catalogue import Phrase
from game_rules.text.folding import words
from lab.files import make_folder, move, remove
from lab.spreadsheets.sheets import first_bytes
from server.data_folder import write_private
from server.lists.prompt_files import WordList, bundled_bank_files, read_word_list

_SUFFIXES = (".csv", ".tsv", ".txt", ".json", ".xlsx")
_EASIEST_FIRST = {"easy": 0, "medium": 1, "hard": 2}
_MOST_DIFFICULTIES = 5
_HIDDEN = (".", "~$")  # Excel keeps a lock file beside an open workbook.
_NO_FILE_NAME = re.compile(
    r'[\\/:*?"<>|]|^(\.|~\$)|\.$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.IGNORECASE
)

type _Stamps = dict[Path, tuple[int, int, int]]
"""For each file, what changes whenever it is written."""

log = logging.getLogger(__name__)


class BankFile(NamedTuple):
    path: Path
    content: bytes
    word_list: WordList
    problem: Phrase | None = None


class Banks(Mapping[str, Bank]):
    """What the rooms play with. Any thread may change it.

    A game asks whether its bank is `in` this before it starts, and the answer follows the disk.
    A bank that has gone can still be looked up until the server stops, so that its game goes on.
    """

    def __init__(self, folder: Path, secret: str) -> None:
        self.files: dict[str, BankFile] = {}
        self.originals = bundled_bank_files()
        self._folder = folder
        self._secret = secret
        self._listed: list[str] = []
        self._playable: dict[str, Bank] = {}
        self._stamps_read: _Stamps = {}
        self._lock = RLock()
        self.refresh()

    def __contains__(self, name: object) -> bool:
        # The event loop asks, so it does not wait for a save, which ends with its own refresh.
        if self._stamps() != self._stamps_read and self._lock.acquire(blocking=False):
            try:
                self.refresh()
            finally:
                self._lock.release()
        return name in self._listed

    def __getitem__(self, name: str) -> Bank:
        return self._playable[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._listed)

    def __len__(self) -> int:
        return len(self._listed)

    def refresh(self) -> None:
        """Reads whichever files have changed. A bundled bank that is missing is put back."""
        with self._lock:
            with suppress(OSError, UserError):  # A read-only folder's banks can still be played.
                make_folder(self._folder)
                for name, data in self.originals.items():
                    if not (self._folder / name).exists():
                        write_private(self._folder / name, [data])
            self._stamps_read = self._stamps()
            files: dict[str, BankFile] = {}
            for path in sorted(self._stamps_read, key=lambda p: (_rank(p.stem), p.name)):
                name = path.name if path.stem in files else path.stem
                files[name] = _read(path, self.files.get(name), self.originals.get(path.name))
            if files != self.files:
                banks = dict(bank for item in files.items() for bank in self._shuffled(*item))
                self._playable = self._playable | banks
                self._listed, self.files = [*banks], files

    def file(self, name: str) -> BankFile:
        self.refresh()
        if file := self.files.get(name):
            return file
        raise UserError(Phrase("banks.gone", name=name))

    def save(self, old_name: str | None, name: str, word_list: WordList) -> None:
        """Replaces a bank, or with no old name makes one."""
        if _NO_FILE_NAME.search(name):
            raise UserError(Phrase("banks.bad_name", name=name))
        with self._changing():
            self.refresh()
            old = self.file(old_name).path if old_name else None
            for other in self.files:
                if other != old_name and other.casefold() == name.casefold():
                    raise UserError(Phrase("banks.name_taken", name=other))
            path = self._folder / f"{name}.csv"
            in_place = old if old and old.suffix.lower() == ".csv" else None
            write_private(in_place or path, [word_list.as_csv()])
            if old:  # A workbook may hold more than was read, so it is set aside.
                move(old, path if in_place else _place_aside(old))
            self.refresh()

    def delete(self, name: str) -> None:
        with self._changing():
            remove(self.file(name).path)
            self.refresh()

    def _stamps(self) -> _Stamps:
        stamps = {}
        for path in self._folder.glob("*"):
            if path.suffix.lower() in _SUFFIXES and not path.name.startswith(_HIDDEN):
                with suppress(OSError):  # It has just gone.
                    status = path.stat()
                    stamps[path] = (status.st_mtime_ns, status.st_ctime_ns, status.st_size)
        return stamps

    @contextmanager
    def _changing(self) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except OSError as error:
            said = Phrase("file.cannot_change", folder=self._folder, cause=error.strerror)
            raise UserError(said) from None

    def _shuffled(self, name: str, file: BankFile) -> Iterator[tuple[str, Bank]]:
        """The bank, and one for each difficulty, in an order that only this installation knows.

        With one camera the screen shows a prompt's place on the printed list, so the order must
        stay the same from day to day and still tell the class nothing.
        """
        written, judging = file.word_list
        if not written:
            return
        prompts = [(" ".join(words(each.difficulty)), each.playable(judging)) for each in written]
        Random(self._secret + file.path.stem).shuffle(prompts)
        yield name, [prompt for _, prompt in prompts]
        levels = {level for level, _ in prompts if level}
        if 1 < len(levels) <= _MOST_DIFFICULTIES:
            for wanted in sorted(levels, key=lambda level: (_rank(level), level)):
                yield f"{name}: {wanted}", [prompt for level, prompt in prompts if level == wanted]


def _read(path: Path, earlier: BankFile | None, original: bytes | None) -> BankFile:
    """A copy of a bundled bank that states no settings takes those of its original."""
    content = b""
    try:
        content = first_bytes(path)
        if earlier and (earlier.path, earlier.content) == (path, content):
            return earlier
        if original == content:
            return BankFile(path, content, _read_bundled(path.name, content))
        judging = _read_bundled(path.name, original).judging if original else None
        return BankFile(path, content, read_word_list(str(path), content, judging))
    except UserError as error:
        problem = error.args[0]
    except OSError as error:
        problem = Phrase("file.cannot_read", file=path, cause=error.strerror)
    log.warning("%s That bank is left out.", problem)
    return BankFile(path, content, WordList([]), problem)


@cache
def _read_bundled(name: str, content: bytes) -> WordList:
    """Once for the whole server, since every teacher has a copy of each."""
    return read_word_list(name, content)


def _place_aside(path: Path) -> Path:
    aside = path.with_name(f"{path.name}.old")
    return _place_aside(aside) if aside.exists() else aside


def _rank(difficulty: str) -> int:
    return _EASIEST_FIRST.get(difficulty, len(_EASIEST_FIRST))
