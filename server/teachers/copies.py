"""Puts a copy of one teacher's thing among another's, replacing nothing of theirs."""

from collections.abc import Iterable, Iterator
from itertools import count, takewhile
from pathlib import Path

from game_rules import limits
from game_rules.lesson.class_list import KeptClass
from lab.files import make_folder
from server.data_folder import write_private
from server.lists.classes import ClassStore


def add_file(folder: Path, name: str, content: bytes) -> None:
    """Under a numbered name if its own is taken. A file that is there already is not doubled."""
    make_folder(folder)
    stem, suffix = Path(name).stem, Path(name).suffix
    files = [*folder.iterdir()]
    taken = [file.stem for file in files]
    namesakes = _taken_forms(stem, taken)
    earlier = (file for file in files if file.stem.casefold() in namesakes and file.is_file())
    if all(file.read_bytes() != content for file in earlier):
        write_private(folder / f"{_free_form(stem, taken)}{suffix}", [content])


def add_class(classes: ClassStore, kept: KeptClass) -> None:
    """It keeps its pupils' ids, and its own if that is free: past lessons know them by those."""
    theirs = classes.all()
    ids = [*(each.id for each in theirs), *classes.damaged()]
    namesakes = _taken_forms(kept.id, ids)
    if all(each.pupils != kept.pupils for each in theirs if each.id.casefold() in namesakes):
        name = _free_form(kept.name, (each.name for each in theirs))
        classes.put(kept.model_copy(update={"id": _free_form(kept.id, ids), "name": name}))


def _taken_forms(name: str, taken: Iterable[str]) -> set[str]:
    """The name and its numbered forms, in lower case, up to the first that is free."""
    folded = {each.casefold() for each in taken}
    return {*takewhile(folded.__contains__, map(str.casefold, _forms(name)))}


def _free_form(name: str, taken: Iterable[str]) -> str:
    used = _taken_forms(name, taken)
    return next(each for each in _forms(name) if each.casefold() not in used)


def _forms(name: str) -> Iterator[str]:
    yield name
    for number in count(2):
        ending = f" ({number})"
        yield name[: limits.NAME_LENGTH - len(ending)] + ending
