"""Copies a leaver's lessons, classes and banks to another teacher, replacing nothing of theirs.

The leaver's folder is erased only afterwards, and a hand-over that was cut short can be repeated.
"""

from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import count, takewhile
from pathlib import Path

from game_rules import limits
from lab.files import make_folder
from server.data_folder import DataFolder, write_private
from server.lists.classes import ClassStore
from server.lists.prompt_files import bundled_bank_files
from server.log.damage import check_log
from server.log.store import Store
from server.teachers.staff import Teacher


def hand_over(leaver: Teacher, heir: Teacher, heirs_log: Store) -> None:
    if damaged := ClassStore(leaver.folder).damaged():
        raise damaged[min(damaged)]
    # Ended in the leaver's own log, or a server that started meanwhile would add to one copy.
    with closing(Store.writing(leaver.folder.evidence)) as leavers_log:
        for teacher in (leaver, heir):
            check_log(teacher.folder.evidence)
        leavers_log.end_open_lessons()
    heirs_log.take_lessons_of(leaver.folder.evidence)
    _copy_classes(leaver.folder, heir.folder)
    originals = bundled_bank_files()
    for file in sorted(leaver.folder.prompts.glob("[!.]*")):
        if file.is_file() and (content := file.read_bytes()) != originals.get(file.name):
            add_file(heir.folder.prompts, file.name, content)


def add_file(folder: Path, name: str, content: bytes) -> Path:
    """Under a numbered name if its own is taken. A file that is there already is not doubled."""
    make_folder(folder)
    taken = {file.stem.casefold(): file for file in folder.iterdir()}
    for stem in _numbered(Path(name).stem):
        if not (file := taken.get(stem.casefold())):
            write_private(file := folder / f"{stem}{Path(name).suffix}", [content])
        if file.is_file() and file.read_bytes() == content:
            return file
    raise AssertionError("There is always another number.")


def _copy_classes(leaver: DataFolder, heir: DataFolder) -> None:
    """Each keeps its pupils' ids, and its own if that is free: past lessons know them by those."""
    classes = ClassStore(heir)
    for kept in ClassStore(leaver).all():
        theirs = {each.id: each for each in classes.all()}
        ids = list(takewhile(theirs.__contains__, _numbered(kept.id)))
        if any(theirs[each].pupils == kept.pupils for each in ids):
            continue
        names = (each.name for each in theirs.values())
        free = {
            "id": _unused(kept.id, [*theirs, *classes.damaged()]),
            "name": _unused(kept.name, names),
        }
        classes.put(kept.model_copy(update=free))


def _unused(name: str, taken: Iterable[str]) -> str:
    folded = {each.casefold() for each in taken}
    return next(each for each in _numbered(name) if each.casefold() not in folded)


def _numbered(name: str) -> Iterator[str]:
    yield name
    for number in count(2):
        yield f"{name[: limits.NAME_LENGTH - len(f' ({number})')]} ({number})"
