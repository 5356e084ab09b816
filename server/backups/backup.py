"""A zip file of every teacher's log, class lists and prompts, taken even while lessons run."""

import errno
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from firmware.radio_settings import RadioSettings
from game_rules.errors import UserError
from lab.files import make_folder, move, replacing, scratch_folder
from server.backups.rescue import Rescued, rescue_held
from server.backups.salvage import salvage
from server.data_folder import RADIO_FILE, DataFolder
from server.lists.classes import ClassStore
from server.log.damage import DamagedLogError, check_log
from server.log.database import DamagedFileError, wal_of
from server.log.store import Store
from server.microbit.radio_file import (
    decode_radio,
    read_radio,
    save_radio,
)
from server.teachers.staff import ID_PATTERN, RECORD_FILE, TEACHERS_FOLDER, Staff, Teacher

_LISTS = ("classes", "prompts")
_LIST_FILE = re.compile(rf"(shared/)?({'|'.join(_LISTS)})/[^./\\:][^/\\:]*")
_TEACHERS_PREFIX = re.compile(rf"{TEACHERS_FOLDER}/{ID_PATTERN}/")
_GAPS_FILE = "incomplete.txt"
_CHUNK_BYTES = 1024 * 1024
# A log packs to about a fifth. A zip made to fill a disk packs a thousandfold.
_MOST_GROWTH, _HARMLESS_BYTES, _MOST_FILES = 100, 50_000_000, 60_000


class Restored(NamedTuple):
    lessons: int
    same_radio: bool
    """Whether micro:bits flashed from now on will hear those flashed before the backup."""
    gaps: list[str]
    """What was damaged when the backup was made."""
    rescued: Rescued | None


def back_up(folder: DataFolder, output: Path, *, allow_gaps: bool = False) -> list[str]:
    """Refuses damage, which would pass for a sound backup until the day it was needed.

    With `allow_gaps` it takes what is sound, and both returns and records what was not.
    Keys and the certificate are left out. They are made anew, so no revoked link comes back.
    """
    if not output.parent.is_dir():
        raise UserError(f"There is no folder {output.parent}; choose another place.")
    # Made beside the output, so that if this is cut short no copy is left where nobody looks.
    with (
        replacing(output, mode=0o600) as packed,
        scratch_folder(output.parent) as scratch,
        ZipFile(packed, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as zipped,
    ):
        everyone, gaps = Staff(folder).everyone(), list[str]()
        for teacher in everyone:
            for problem in _pack(teacher, zipped, Path(scratch)):
                gaps.append(teacher.labelled(str(problem)))
                if not allow_gaps:
                    raise UserError(gaps[0]) if len(everyone) > 1 else problem
        if gaps:
            zipped.writestr(_GAPS_FILE, "\n".join(gaps))
    return gaps


def _pack(teacher: Teacher, zipped: ZipFile, scratch: Path) -> Iterator[UserError]:
    """Yields each problem as it is met. If asked for more, it goes on with what is sound."""
    folder, prefix = teacher.folder, teacher.place
    classes = ClassStore(folder)
    damaged = {classes.file(each): problem for each, problem in sorted(classes.damaged().items())}
    yield from damaged.values()
    yield from _copy_log(folder.evidence, copy := scratch / folder.evidence.name)
    zipped.write(copy, prefix + copy.name)
    copy.unlink()
    with suppress(UserError, FileNotFoundError):
        zipped.writestr(prefix + RADIO_FILE, read_radio(folder).as_json())
    if not teacher.is_owner:
        zipped.writestr(prefix + RECORD_FILE, teacher.record.model_dump_json(exclude={"key_hash"}))
    for file in sorted([*folder.path.glob("*/*"), *folder.shared.glob("*/*")]):
        name = file.relative_to(folder.path).as_posix()
        if _LIST_FILE.fullmatch(name) and file.is_file() and file not in damaged:
            zipped.write(file, prefix + name)


def _copy_log(log: Path, copy: Path) -> Iterator[UserError]:
    copy.touch(mode=0o600)
    try:
        with Store.reading(log) as store:
            check_log(log)
            store.copy_to(copy)
    except UserError as problem:
        yield problem
        copy.write_bytes(b"")
        if isinstance(problem, DamagedFileError):
            salvage(log, copy)
        else:
            Store.writing(copy).close()  # With no log at all, their lists could not be restored.


def restore(backup: Path, folder: DataFolder, *, rescuing: bool = False) -> Restored:
    """Nothing reaches the folder until all has been read and checked."""
    if folder.is_served:
        raise UserError(f"Handplay is running on {folder.path}; stop it first, and then restore.")
    with folder.claim(), scratch_folder(folder.path) as scratch:
        staged = DataFolder(Path(scratch, "data"))
        names, radio, gaps = _unpack(backup, staged)
        # SQLite would apply another file's write-ahead log to this one.
        in_the_way = (*names, wal_of(folder.evidence).name)
        if taken := [name for name in in_the_way if (folder.path / name).exists()]:
            raise UserError(
                f"{folder.path} already has {taken[0]}; move that folder aside, "
                "or restore into a new --data-dir."
            )
        rescued = rescue_held(staged, Path(scratch, "damaged")) if rescuing else None
        lessons = sum(_checked_lessons(backup, each.folder) for each in Staff(staged).everyone())
        if radio and not folder.has_key:
            save_radio(folder, radio)
        for name in reversed(names):  # The log comes last, as the sign of a whole restore.
            if (staged.path / name).exists():
                move(staged.path / name, _place_for(name, folder))
        folder.set_up_if_new()
        return Restored(lessons, radio == read_radio(folder), gaps, rescued)


def _place_for(name: str, folder: DataFolder) -> Path:
    """Makes each folder on the way, so that all of them are private."""
    for parent in reversed(Path(name).parents):
        make_folder(folder.path / parent)
    return folder.path / name


def _checked_lessons(backup: Path, staged: DataFolder) -> int:
    remedy = "use another backup, or `handplay rescue` this one to restore what is sound"
    if damaged := ClassStore(staged).damaged():
        raise UserError(f"{backup} is damaged, in class list {min(damaged)}; {remedy}.")
    try:
        with Store.reading(staged.evidence) as store:
            check_log(staged.evidence)
            return len(store.heads())
    except DamagedLogError as damage:
        raise UserError(f"{DamagedLogError(backup, damage.lessons).finding}; {remedy}.") from None
    except DamagedFileError:
        raise UserError(f"{backup} is damaged; {remedy}.") from None
    except UserError as error:  # The file that it names is about to vanish.
        raise UserError(str(error).replace(str(staged.path), str(backup))) from None


def _unpack(backup: Path, staged: DataFolder) -> tuple[list[str], RadioSettings | None, list[str]]:
    """Returns the names of the files, the owner's radio settings, and the backup's gaps."""
    with backup.open("rb") as file, _whole(backup), ZipFile(file) as zipped:
        if not _is_plausible(zipped.infolist(), backup.stat().st_size):
            raise BadZipFile
        names = _wanted(set(zipped.namelist()), staged.evidence.name)
        for name in names:
            (path := _place_for(name, staged)).touch(mode=0o600)
            with zipped.open(name) as source, path.open("wb") as target:
                target.writelines(iter(partial(source.read, _CHUNK_BYTES), b""))
        if not all(each.folder.evidence.stat().st_size for each in Staff(staged).everyone()):
            raise BadZipFile
        gaps = _small_member(zipped, _GAPS_FILE).decode().splitlines()
        return names, decode_radio(_small_member(zipped, RADIO_FILE)), gaps


def _small_member(zipped: ZipFile, name: str) -> bytes:
    """Empty if there is none."""
    if name not in zipped.namelist():
        return b""
    with zipped.open(name) as source:
        return source.read(_CHUNK_BYTES)


def _wanted(members: set[str], log_name: str) -> list[str]:
    """The owner's log comes first. A file that must be there is named whether it is or not."""
    names, prefixes = [], set()
    for member in members:
        prefix = found[0] if (found := _TEACHERS_PREFIX.match(member)) else ""
        prefixes.add(prefix)
        name = member.removeprefix(prefix)
        if _LIST_FILE.fullmatch(name) or (prefix and name == RADIO_FILE):
            names.append(member)
    needed = (prefix + name for prefix in prefixes - {""} for name in (RECORD_FILE, log_name))
    return [log_name, *needed, *names]


def _is_plausible(members: list[ZipInfo], packed_bytes: int) -> bool:
    """`zipfile` reads no more of a stored or deflated member than the size that it declares."""
    return (
        len(members) <= _MOST_FILES
        and all(each.compress_type in (ZIP_STORED, ZIP_DEFLATED) for each in members)
        and all(0 <= each.header_offset < packed_bytes for each in members)
        and sum(each.file_size for each in members) <= _HARMLESS_BYTES + _MOST_GROWTH * packed_bytes
    )


@contextmanager
def _whole(backup: Path) -> Iterator[None]:
    try:
        yield
    # A password is a RuntimeError, and a garbled name a ValueError.
    except BadZipFile, KeyError, EOFError, zlib.error, RuntimeError, ValueError:
        raise UserError(
            f"{backup} is not a whole backup; choose a file that `handplay backup` made."
        ) from None
    except OSError as error:
        remedy = "free some space" if error.errno == errno.ENOSPC else "try another copy of it"
        raise UserError(f"Cannot unpack {backup} ({error.strerror}); {remedy}.") from None
