"""Makes a damaged data folder usable again, and keeps what was damaged in another."""

import shutil
from pathlib import Path
from typing import NamedTuple

from game_rules.errors import UserError
from lab.files import make_folder, remove, replacing
from server.backups.salvage import Salvaged, salvage
from server.data_folder import DataFolder
from server.lists.classes import ClassStore
from server.log.damage import check_log
from server.log.database import DamagedFileError, wal_of
from server.log.store import Store, damage_note
from server.teachers.staff import Staff, Teacher


class Rescued(NamedTuple):
    log: Salvaged | None
    """None if all were sound."""
    class_lists: list[str]
    """The files that were taken out."""


def rescue(folder: DataFolder, aside: Path) -> Rescued:
    if folder.is_served:
        raise UserError(f"Handplay is running on {folder.path}; stop it first, and then rescue.")
    if not folder.evidence.exists():
        raise UserError(f"No lesson has been logged in {folder.path}; check --data-dir.")
    if aside.exists():
        raise UserError(f"{aside} already exists; give -o the name of a new folder.")
    if aside.resolve().is_relative_to(folder.path.resolve()):
        raise UserError(f"{aside} is in the data folder; give -o a place outside it.")
    with folder.hold():
        return rescue_held(folder, aside)


def rescue_held(folder: DataFolder, aside: Path) -> Rescued:
    """Every teacher's. What was harmed is named with its teacher, unless that is the owner."""
    logs, class_lists = list[Salvaged](), list[str]()
    for teacher in Staff(folder).everyone():
        log, taken_out = _rescue_one(teacher.folder, aside / teacher.place)
        class_lists += _whose(teacher, taken_out)
        if log:
            logs.append(
                Salvaged(log.saved, _whose(teacher, log.lost), _whose(teacher, log.incomplete))
            )
    together = Salvaged(
        sum(log.saved for log in logs),
        [lesson for log in logs for lesson in log.lost],
        [lesson for log in logs for lesson in log.incomplete],
    )
    return Rescued(together if logs else None, class_lists)


def _whose(teacher: Teacher, things: list[str]) -> list[str]:
    return things if teacher.is_owner else [f"{thing} ({teacher.name})" for thing in things]


def _rescue_one(folder: DataFolder, aside: Path) -> Rescued:
    """Nothing is taken away until a copy of it is on disk, so a power cut loses nothing."""
    salvaged = None if _is_sound(folder.evidence) else _replace_log(folder.evidence, aside)
    damage_note(folder.evidence).unlink(missing_ok=True)
    classes = ClassStore(folder)
    files = [classes.file(class_id) for class_id in classes.damaged()]
    for file in files:
        _keep_copy(file, aside / file.parent.name)
        remove(file)
    return Rescued(salvaged, [file.name for file in files])


def _is_sound(log: Path) -> bool:
    """Any other trouble, such as a newer format or a lost network share, is raised."""
    try:
        with Store.reading(log):
            check_log(log)
    except DamagedFileError:
        return False
    return True


def _replace_log(log: Path, aside: Path) -> Salvaged:
    with replacing(log, mode=0o600) as draft:
        salvaged = salvage(log, draft)
        for file in (log, wal_of(log)):
            if file.exists():
                _keep_copy(file, aside)
        # SQLite would apply the old write-ahead log to the new file.
        for companion in log.parent.glob(f"{log.name}-*"):
            remove(companion)
    return salvaged


def _keep_copy(file: Path, aside: Path) -> None:
    make_folder(aside)
    with replacing(aside / file.name, mode=0o600) as draft:
        shutil.copyfile(file, draft)
