"""What teachers offer each other.

Sharing puts a copy under `shared/` in the teacher's own folder, and nobody else can reach anything
but that. A colleague takes a copy in turn, so no edit or deletion surprises anyone in a lesson.
"""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from game_rules.errors import UserError
from game_rules.text.catalogue import Phrase
from lab.files import make_folder, remove
from server.data_folder import write_private
from server.http.requests import json_response
from server.teachers.bodies import SharedList, Shelf
from server.teachers.copies import add_file
from server.teachers.staff import Teacher
from server.teachers.workspace import Workspace

type Colleagues = Callable[[], Iterable[Teacher]]


class Shareable(NamedTuple):
    """One kind of thing that a teacher keeps as named files."""

    folder: str
    suffix: str
    names: Callable[[], list[str]]
    """Brings the teacher's own up to date with the disk, and names those worth sharing."""
    content: Callable[[str], bytes]


def sharing_routes(workspace: Workspace, colleagues: Colleagues) -> list[BaseRoute]:
    shelves = [_Shelf(kind, workspace.teacher, colleagues) for kind in (_banks(workspace),)]
    return [route for shelf in shelves for route in shelf.routes()]


def _banks(workspace: Workspace) -> Shareable:
    banks = workspace.banks

    def names() -> list[str]:
        banks.refresh()
        return [
            name
            for name, file in banks.files.items()
            if file.word_list.prompts and file.content != banks.originals.get(file.path.name)
        ]

    def content(name: str) -> bytes:
        """Written afresh, since the teacher's workbook may hold more than the prompts."""
        return banks.file(name).word_list.as_csv()

    return Shareable(workspace.folder.prompts.name, ".csv", names, content)


class _Shelf:
    def __init__(self, kind: Shareable, teacher: Teacher, colleagues: Colleagues) -> None:
        self._kind = kind
        self._teacher = teacher
        self._colleagues = colleagues

    def routes(self) -> list[Route]:
        path = f"/shared/{self._kind.folder}"
        return [
            Route(path, self._show),
            Route(f"{path}/{{name}}", self._share, methods=["PUT"]),
            Route(f"{path}/{{name}}", self._withdraw, methods=["DELETE"]),
            Route(f"{path}/{{name}}/copy/{{teacher}}", self._take_copy, methods=["POST"]),
        ]

    def _show(self, request: Request) -> Response:
        shared = [
            SharedList(
                teacher_id=teacher.id,
                teacher=None if teacher.is_owner else teacher.name,
                name=file.stem,
                mine=teacher.id == self._teacher.id,
            )
            for teacher, file in self._offers()
        ]
        return json_response(Shelf(shared=shared, shareable=self._kind.names()))

    def _share(self, request: Request) -> Response:
        if (name := request.path_params["name"]) not in self._kind.names():
            raise UserError(Phrase("sharing.gone"))
        make_folder(self._teacher.folder.shared)
        make_folder(folder := self._folder_of(self._teacher))
        write_private(folder / f"{name}{self._kind.suffix}", [self._kind.content(name)])
        return self._show(request)

    def _withdraw(self, request: Request) -> Response:
        remove(self._offer(self._teacher.id, request.path_params["name"]))
        return self._show(request)

    def _take_copy(self, request: Request) -> Response:
        file = self._offer(request.path_params["teacher"], request.path_params["name"])
        add_file(self._teacher.folder.path / self._kind.folder, file.name, file.read_bytes())
        return self._show(request)

    def _offer(self, teacher_id: str, name: str) -> Path:
        """Looked for among the files that there are, so that no request's text becomes a path."""
        for teacher, file in self._offers():
            if (teacher.id, file.stem) == (teacher_id, name):
                return file
        raise UserError(Phrase("sharing.gone"))

    def _offers(self) -> Iterator[tuple[Teacher, Path]]:
        for teacher in self._colleagues():
            for file in sorted(self._folder_of(teacher).glob(f"[!.]*{self._kind.suffix}")):
                yield teacher, file

    def _folder_of(self, teacher: Teacher) -> Path:
        return teacher.folder.shared / self._kind.folder
