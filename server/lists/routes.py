"""HTTP routes for class lists and prompt banks. The page treats the two kinds alike."""

import asyncio
from collections.abc import Callable, Iterable

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

from game_rules import limits
from game_rules.errors import UserError
from game_rules.lesson.class_list import KeptClass
from game_rules.model import Model
from game_rules.text.folding import tidy
from lab.spreadsheets.sheets import MOST_BYTES, check_size
from lab.spreadsheets.tables import blaming, typed_rows
from server.backups.damage_watch import refuse_if_damaged
from server.data_folder import DataFolder
from server.http.requests import json_response, read_body, room_code
from server.lists.banks import BankFile, Banks
from server.lists.bodies import BankDraft, ChooseClass, ClassDraft, ListSummary
from server.lists.class_files import check_pupils, for_room, read_register, write_register
from server.lists.classes import ClassStore, recognised
from server.lists.prompt_files import check_prompts, read_word_list, write_word_list
from server.other_process import in_other_process
from server.rooms.registry import RoomRegistry

_BYTES_READ_IN_PLACE = 20_000


def teacher_routes(registry: RoomRegistry, folder: DataFolder) -> list[BaseRoute]:
    assert isinstance(registry.library.banks, Banks)
    classes = ClassRoutes(registry, folder)
    return [
        *_routes("/lists/classes", classes),
        *_routes("/lists/banks", BankRoutes(registry.library.banks)),
        Route("/rooms/{code}/class", classes.choose, methods=["PUT"]),
        Route("/rooms/{code}/class/preview", classes.preview_choice, methods=["POST"]),
    ]


def _routes(path: str, kind: ClassRoutes | BankRoutes) -> list[Route]:
    return [
        Route(path, kind.summaries),
        Route(path, kind.save, methods=["POST"]),
        Route(f"{path}/preview", kind.preview, methods=["POST"]),
        Route(f"{path}/{{id}}", kind.open),
        Route(f"{path}/{{id}}", kind.save, methods=["PUT"]),
        Route(f"{path}/{{id}}", kind.delete, methods=["DELETE"]),
        Route(f"{path}/{{id}}/csv", kind.download),
    ]


class ClassRoutes:
    def __init__(self, registry: RoomRegistry, folder: DataFolder) -> None:
        self._registry = registry
        self._folder = folder
        self._store = ClassStore(folder)

    def summaries(self, request: Request) -> Response:
        sound = [_class_summary(kept) for kept in self._store.all()]
        damaged = [
            ListSummary(id=class_id, name=f"{class_id}.json", size=0, problem=problem)
            for class_id, problem in self._store.damaged().items()
        ]
        return _several([*sound, *damaged])

    def open(self, request: Request) -> Response:
        kept = self._store.get(request.path_params["id"])
        return json_response(ClassDraft(name=kept.name, rows=kept.pupils))

    def download(self, request: Request) -> Response:
        return _csv(write_register(self._store.get(request.path_params["id"]).pupils))

    def delete(self, request: Request) -> Response:
        self._store.delete(request.path_params["id"])
        return Response(status_code=204)

    async def preview(self, request: Request) -> Response:
        """With `?into=ID`, the pupils who are in that class already come with their ids."""
        pupils, notes = await _read_upload(request, read_register)
        if class_id := request.query_params.get("into"):
            pupils = recognised(pupils, (await asyncio.to_thread(self._store.get, class_id)).pupils)
        return json_response(ClassDraft(rows=pupils, notes=notes))

    async def save(self, request: Request) -> Response:
        draft = await read_body(request, ClassDraft, MOST_BYTES)
        kept = await asyncio.to_thread(self._save, request.path_params.get("id"), draft)
        self._registry.follow_class_list(for_room(kept))
        return json_response(_class_summary(kept))

    async def preview_choice(self, request: Request) -> Response:
        """Whether choosing this class would end the lesson, so that the page can ask first."""
        runner = self._registry.room(room_code(request), "no_such_room")
        class_id = (await read_body(request, ChooseClass)).id
        return JSONResponse({"new_lesson": runner.class_would_change(class_id)})

    async def choose(self, request: Request) -> Response:
        class_id = (await read_body(request, ChooseClass)).id
        kept = await asyncio.to_thread(self._store.get, class_id) if class_id else None
        code = room_code(request)
        if self._registry.room(code, "no_such_room").class_would_change(class_id):
            refuse_if_damaged(self._folder)
        code = await self._registry.choose_class(code, for_room(kept) if kept else None)
        return JSONResponse({"code": code})

    def _save(self, class_id: str | None, draft: ClassDraft) -> KeptClass:
        with blaming("this list"):
            rows = typed_rows(
                pupil.model_dump() if pupil.name or pupil.team else {} for pupil in draft.rows
            )
            pupils = check_pupils(rows)
        return self._store.save(class_id, _list_name(draft.name), pupils)


class BankRoutes:
    def __init__(self, banks: Banks) -> None:
        self._banks = banks

    def summaries(self, request: Request) -> Response:
        self._banks.refresh()
        return _several(self._summary(*each) for each in self._banks.files.items())

    def open(self, request: Request) -> Response:
        name = request.path_params["id"]
        return json_response(BankDraft(name=name, rows=self._banks.file(name).prompts))

    def download(self, request: Request) -> Response:
        return _csv(write_word_list(self._banks.file(request.path_params["id"]).prompts))

    def delete(self, request: Request) -> Response:
        self._banks.delete(request.path_params["id"])
        return Response(status_code=204)

    async def preview(self, request: Request) -> Response:
        prompts, notes = await _read_upload(request, read_word_list)
        return json_response(BankDraft(rows=prompts, notes=notes))

    async def save(self, request: Request) -> Response:
        draft = await read_body(request, BankDraft, MOST_BYTES)
        return await asyncio.to_thread(self._save, request.path_params.get("id"), draft)

    def _save(self, old_name: str | None, draft: BankDraft) -> Response:
        with blaming("this list"):
            prompts = check_prompts(typed_rows(row.cells() for row in draft.rows)).prompts
        name = _list_name(draft.name)
        self._banks.save(old_name, name, prompts)
        return json_response(self._summary(name, self._banks.file(name)))

    def _summary(self, name: str, file: BankFile) -> ListSummary:
        bundled = file.path.name in self._banks.originals
        return ListSummary(
            id=name, name=name, size=len(file.prompts), bundled=bundled, problem=file.problem
        )


async def _read_upload[Reading](request: Request, read: Callable[[str, bytes], Reading]) -> Reading:
    """A short text is read sooner than a process can start. Anything else could delay a round."""
    source = tidy(request.query_params.get("file", "")[:100]) or "that list"
    data = bytearray()
    with blaming(source):
        async for chunk in request.stream():
            data += chunk
            check_size(data)
    if len(data) <= _BYTES_READ_IN_PLACE and not data.startswith(b"PK"):
        return await asyncio.to_thread(read, source, bytes(data))
    return await in_other_process(read, source, bytes(data))


def _class_summary(kept: KeptClass) -> ListSummary:
    return ListSummary(id=kept.id, name=kept.name, size=len(kept.pupils))


def _list_name(typed: str) -> str:
    if len(typed) > limits.NAME_LENGTH or not tidy(typed):
        raise UserError(f"Give the list a name of 1 to {limits.NAME_LENGTH} characters.")
    return tidy(typed)


def _several(bodies: Iterable[Model]) -> Response:
    return JSONResponse([body.model_dump() for body in bodies])


def _csv(content: bytes) -> Response:
    return Response(content, media_type="text/csv")
