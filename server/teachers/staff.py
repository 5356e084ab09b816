"""Who teaches here, as the data folder has it.

The owner's things are the data folder's own. Every other teacher has a folder of the same layout
under `teachers/`, with a record of their name and of their key's hash.
"""

import hashlib
import secrets
import shutil
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from game_rules import limits as text_limits
from game_rules.errors import UserError
from game_rules.model import Model
from game_rules.text.catalogue import Phrase
from game_rules.text.folding import tidy
from game_rules.text.names import name_key
from lab.files import make_folder, remove
from server import limits
from server.data_folder import DataFolder, new_key, write_private
from server.log.store import Store

OWNER = "owner"
"""Both the id and the name of whoever runs the server."""
TEACHERS_FOLDER = "teachers"
RECORD_FILE = "teacher.json"
_ID_BYTES = 8
ID_PATTERN = "[0-9a-f]" * 2 * _ID_BYTES
"""As a glob and as a regular expression."""


class Record(Model):
    name: str
    key_hash: str = ""
    """Empty until they have a link, which a backup does not bring back."""
    removed: bool = False
    """Their link is revoked, and their data waits to be handed over or erased."""


@dataclass(frozen=True, slots=True)
class Teacher:
    id: str
    folder: DataFolder
    record: Record

    @property
    def name(self) -> str:
        return self.record.name

    @property
    def is_owner(self) -> bool:
        return self.id == OWNER

    @property
    def place(self) -> str:
        """What leads from the data folder, or a copy of it, to their files."""
        return "" if self.is_owner else f"{TEACHERS_FOLDER}/{self.id}/"

    def labelled(self, message: str) -> str:
        """For a message among other teachers'."""
        return f"{self.name}: {message}"

    def check_is_not_owner(self) -> None:
        if self.is_owner:
            raise UserError(
                "The owner cannot be reset or removed; for a new key, stop Handplay and delete "
                f"teacher.key from {self.folder.path}."
            )

    def check_can_inherit(self, leaver: Teacher) -> None:
        if self.id == leaver.id or self.record.removed:
            raise UserError(Phrase("teachers.bad_heir", name=self.name))


def hash_of(key: str) -> str:
    """A key is 192 random bits, so a slow hash would add nothing."""
    return hashlib.sha256(key.encode()).hexdigest()


def private_link(server_url: str, key: str) -> str:
    return f"{server_url}/teacher#key={key}"


class Staff:
    """Holds nothing in memory. Only whoever holds the data folder may change it."""

    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder
        self.owner = Teacher(OWNER, folder, Record(name=OWNER))

    def others(self) -> list[Teacher]:
        records = self._folder.path.glob(f"{TEACHERS_FOLDER}/{ID_PATTERN}/{RECORD_FILE}")
        return sorted(map(_read, records), key=lambda teacher: teacher.name.casefold())

    def everyone(self) -> list[Teacher]:
        return [self.owner, *self.others()]

    def named(self, name: str) -> Teacher:
        if teacher := self._find(name):
            return teacher
        raise UserError(f"No teacher is called {name}; `handplay teachers list` shows who is.")

    def add(self, typed_name: str) -> tuple[Teacher, str]:
        """Returns their key too, which is not kept and so cannot be shown again."""
        name = tidy(typed_name)
        if not name_key(name) or len(name) > text_limits.NAME_LENGTH:
            raise UserError(Phrase("teachers.bad_name", limit=text_limits.NAME_LENGTH))
        if namesake := self._find(name):
            raise UserError(Phrase("teachers.name_taken", name=namesake.name))
        if len(self.others()) >= limits.TEACHERS:
            raise UserError(Phrase("teachers.over_limit", limit=limits.TEACHERS))
        teacher_id = secrets.token_hex(_ID_BYTES)
        folder = DataFolder(self._folder.path / TEACHERS_FOLDER / teacher_id)
        make_folder(folder.path.parent)
        make_folder(folder.path)
        with (
            Store.reading(self._folder.evidence) as ours,
            closing(Store.writing(folder.evidence)) as theirs,
        ):
            theirs.set_flag("no_landmarks", ours.flag("no_landmarks"))
        return self.reset(Teacher(teacher_id, folder, Record(name=name)))

    def reset(self, teacher: Teacher) -> tuple[Teacher, str]:
        """A new key in place of any other. It lets a removed teacher back in."""
        key = new_key()
        return _save(teacher, Record(name=teacher.name, key_hash=hash_of(key))), key

    def revoke(self, teacher: Teacher) -> Teacher:
        return _save(teacher, Record(name=teacher.name, removed=True))

    def erase(self, teacher: Teacher) -> None:
        """The record goes last, so that data which could not be deleted is still listed."""
        teacher.check_is_not_owner()
        path = teacher.folder.path
        try:
            for entry in path.iterdir():
                if entry.is_dir():
                    shutil.rmtree(entry)
                elif entry.name != RECORD_FILE:
                    remove(entry)
            shutil.rmtree(path)
        except OSError as error:
            raise UserError(Phrase("teachers.cannot_erase", file=str(error.filename))) from None

    def _find(self, name: str) -> Teacher | None:
        key = name_key(name)
        return next((each for each in self.everyone() if name_key(each.name) == key), None)


def _read(file: Path) -> Teacher:
    """A record that cannot be read lets nobody in. The teacher is then listed by id."""
    try:
        record = Record.model_validate_json(file.read_bytes())
    except ValueError, OSError:
        record = Record(name=file.parent.name)
    return Teacher(file.parent.name, DataFolder(file.parent), record)


def _save(teacher: Teacher, record: Record) -> Teacher:
    teacher.check_is_not_owner()
    write_private(teacher.folder.path / RECORD_FILE, [record.model_dump_json(indent=2).encode()])
    return Teacher(teacher.id, teacher.folder, record)
