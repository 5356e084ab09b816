"""A zip file of the log, class lists and prompts, taken at one moment even while lessons run."""

import json
import re
import secrets
import zlib
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from pydantic import TypeAdapter, ValidationError

from firmware.radio_settings import CHANNELS, GROUPS, RadioSettings
from game_rules.errors import UserError
from server.evidence.store import Store
from server.folder import DataFolder, write_private

_LISTS = ("classes", "prompts")
_LIST_FILE = re.compile(rf"({'|'.join(_LISTS)})/[^./\\:][^/\\:]*")
_CHUNK_BYTES = 1024 * 1024
_KEY, _RADIO = "teacher.key", "radio.json"


class Restored(NamedTuple):
    lessons: int
    same_radio: bool
    """Whether micro:bits flashed from now on will hear those flashed before the backup."""


def back_up(folder: DataFolder, output: Path) -> None:
    """The teacher's key and the certificate are left out: they are made anew."""
    if not output.parent.is_dir():
        raise UserError(f"There is no folder {output.parent}; choose another place.")
    # Made beside the output, so that if this is cut short no copy is left where nobody looks.
    with Store.reading(folder.evidence) as store, TemporaryDirectory(dir=output.parent) as scratch:
        copy, packed = Path(scratch, folder.evidence.name), Path(scratch, "backup.zip")
        copy.touch(mode=0o600)
        packed.touch(mode=0o600)
        store.copy_to(copy)
        with ZipFile(packed, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as zipped:
            zipped.write(copy, copy.name)
            if (folder.path / _KEY).exists():
                zipped.writestr(_RADIO, json.dumps(_radio_of(folder)._asdict()))
            for file in sorted(folder.path.glob("*/*")):
                name = file.relative_to(folder.path).as_posix()
                if _LIST_FILE.fullmatch(name) and file.is_file():
                    zipped.write(file, name)
        packed.replace(output)


def restore(backup: Path, folder: DataFolder) -> Restored:
    """Nothing reaches the folder until all has been read."""
    if folder.is_served:
        raise UserError(f"Handplay is running on {folder.path}; stop it first, and then restore.")
    had_key = (folder.path / _KEY).exists()
    with folder.hold(), TemporaryDirectory(dir=folder.path) as scratch:
        staged = DataFolder(Path(scratch))
        names, radio = _unpack(backup, staged)
        # SQLite would apply another file's write-ahead log to this one.
        in_the_way = (*names, f"{folder.evidence.name}-wal")
        if taken := [name for name in in_the_way if (folder.path / name).exists()]:
            raise UserError(
                f"{folder.path} already has {taken[0]}; move that folder aside, "
                "or restore into a new --data-dir."
            )
        with Store.reading(staged.evidence) as store:
            lessons = len(store.heads())
        for name in names:
            (folder.path / name).parent.mkdir(mode=0o700, exist_ok=True)
            (staged.path / name).replace(folder.path / name)
        if radio and not had_key:
            write_private(folder.path / _KEY, [_new_key_for(radio).encode()])
        return Restored(lessons, same_radio=radio == _radio_of(folder))


def _radio_of(folder: DataFolder) -> RadioSettings:
    return RadioSettings.for_teacher(folder.teacher_key())


def _new_key_for(radio: RadioSettings) -> str:
    """The radio follows from the key. One random key in 20,000 fits, which costs 15 of 192 bits."""
    while RadioSettings.for_teacher(key := secrets.token_urlsafe(24)) != radio:
        pass
    return key


def _saved_radio(zipped: ZipFile) -> RadioSettings | None:
    if _RADIO not in zipped.namelist():
        return None
    with zipped.open(_RADIO) as source:
        radio = TypeAdapter(RadioSettings).validate_json(source.read(_CHUNK_BYTES))
    return radio if radio.channel in CHANNELS and radio.group in GROUPS else None


def _unpack(backup: Path, staged: DataFolder) -> tuple[list[str], RadioSettings | None]:
    try:
        with ZipFile(backup) as zipped:
            names = [staged.evidence.name, *filter(_LIST_FILE.fullmatch, set(zipped.namelist()))]
            for name in names:
                (staged.path / name).parent.mkdir(exist_ok=True)
                with zipped.open(name) as source:
                    write_private(staged.path / name, iter(partial(source.read, _CHUNK_BYTES), b""))
            return names, _saved_radio(zipped)
    # A password is a RuntimeError.
    except (BadZipFile, KeyError, EOFError, zlib.error, RuntimeError, ValidationError):
        raise UserError(
            f"{backup} is not a whole backup; choose a file that `handplay backup` made."
        ) from None
