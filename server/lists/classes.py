"""The class lists that a teacher keeps: one JSON file for each, in the data folder."""

import secrets
from codecs import BOM_UTF8
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock
from pydantic import ValidationError

from game_rules.errors import UserError
from game_rules.lesson.class_list import KeptClass, WrittenPupil
from game_rules.text.catalogue import Phrase
from game_rules.text.folding import squash
from lab.files import make_folder, remove
from lab.spreadsheets.sheets import first_bytes
from server.data_folder import DataFolder, write_private


class ClassStore:
    """Holds nothing in memory, so several processes may use the same folder."""

    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder.path / "classes"

    def all(self) -> list[KeptClass]:
        classes = []
        for file in self._files().values():
            with suppress(UserError):
                classes.append(_read(file))
        return sorted(classes, key=lambda kept: kept.name.casefold())

    def damaged(self) -> dict[str, UserError]:
        """For each list that `all` leaves out, its id and what to tell the teacher."""
        problems = {}
        for class_id, file in self._files().items():
            try:
                _read(file)
            except UserError as error:
                problems[class_id] = error
        return problems

    def get(self, class_id: str) -> KeptClass:
        return _read(self.file(class_id))

    def save(self, class_id: str | None, name: str, pupils: Sequence[WrittenPupil]) -> KeptClass:
        """Replaces a class, or with no id makes one."""
        with self._changing():
            for other in self.all():
                if other.id != class_id and other.name.casefold() == name.casefold():
                    raise UserError(Phrase("classes.name_taken", name=other.name))
            known = recognised(pupils, self.get(class_id).pupils if class_id else [])
            kept = KeptClass(
                id=class_id or _new_id(),
                name=name,
                pupils=[each.model_copy(update={"id": each.id or _new_id()}) for each in known],
            )
            self._write(kept)
        return kept

    def put(self, kept: KeptClass) -> None:
        """Stores a class from another folder as it is, ids and all."""
        with self._changing():
            self._write(kept)

    def delete(self, class_id: str) -> None:
        with self._changing():
            remove(self.file(class_id))

    def forget_pupil(self, pupil_id: str) -> None:
        """Takes the pupil off whichever list has them. Nothing happens if none does."""
        if not self._folder.exists():
            return
        with self._changing():
            for file in self._files().values():
                if pupil_id.encode() in file.read_bytes():
                    kept = _read(file)
                    others = [pupil for pupil in kept.pupils if pupil.id != pupil_id]
                    self._write(kept.model_copy(update={"pupils": others}))

    def file(self, class_id: str) -> Path:
        if file := self._files().get(class_id):
            return file
        raise UserError(Phrase("classes.gone"))

    def _files(self) -> dict[str, Path]:
        """macOS leaves a hidden twin of each file on a memory stick or a share."""
        return {file.stem: file for file in self._folder.glob("[!.]*.json")}

    def _write(self, kept: KeptClass) -> None:
        write_private(self._folder / f"{kept.id}.json", [kept.model_dump_json(indent=2).encode()])

    @contextmanager
    def _changing(self) -> Iterator[None]:
        try:
            make_folder(self._folder)
            with FileLock(self._folder / ".lock", mode=0o600):
                yield
        except OSError as error:
            said = Phrase("file.cannot_change", folder=self._folder, cause=error.strerror)
            raise UserError(said) from None


def recognised(
    pupils: Sequence[WrittenPupil], earlier: Sequence[WrittenPupil]
) -> list[WrittenPupil]:
    """Each pupil with the id that they had, or with none if they are new.

    An edited row brings its id, which survives a change of name. An imported row is known by name.
    """
    free = {pupil.id for pupil in earlier}
    by_name = {squash(pupil.name): pupil.id for pupil in earlier}
    ids: list[str | None] = [None] * len(pupils)
    for claims in ([each.id for each in pupils], [by_name.get(squash(p.name)) for p in pupils]):
        for place, claim in enumerate(claims):
            if not ids[place] and claim in free:
                free.remove(claim)
                ids[place] = claim
    return [pupil.model_copy(update={"id": id_}) for pupil, id_ in zip(pupils, ids, strict=True)]


def _read(file: Path) -> KeptClass:
    try:
        kept = KeptClass.model_validate_json(first_bytes(file).removeprefix(BOM_UTF8))
    except ValidationError:
        raise UserError(Phrase("classes.damaged", file=file)) from None
    except OSError as error:
        raise UserError(Phrase("file.cannot_read", file=file, cause=error.strerror)) from None
    return kept.model_copy(update={"id": file.stem})  # A copied file is a class of its own.


def _new_id() -> str:
    return secrets.token_hex(8)
