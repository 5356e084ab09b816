"""Copies a leaver's lessons, classes and banks to another teacher, replacing nothing of theirs.

The leaver's folder is erased only afterwards, and a hand-over that was cut short can be repeated.
"""

from collections.abc import Iterator
from itertools import count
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
    check_log(leaver.folder.evidence)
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
    """Each keeps its id and its pupils', by which past lessons know them."""
    classes = ClassStore(heir)
    for kept in ClassStore(leaver).all():
        others = {each.name.casefold() for each in classes.all() if each.id != kept.id}
        name = next(each for each in _numbered(kept.name) if each.casefold() not in others)
        classes.put(kept.model_copy(update={"name": name}))


def _numbered(name: str) -> Iterator[str]:
    yield name
    for number in count(2):
        yield f"{name[: limits.NAME_LENGTH - len(f' ({number})')]} ({number})"
