"""HTTP routes for class lists and prompt banks. The page treats the two kinds alike."""

import asyncio
from collections.abc import Iterable

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

from game_rules import limits
from game_rules.errors import UserError
from game_rules.lesson.class_list import KeptClass, WrittenPupil
from game_rules.model import Model
from game_rules.text.catalogue import Phrase
from game_rules.text.folding import tidy
from lab.spreadsheets.sheets import MOST_BYTES
from server.backups.damage_watch import refuse_if_damaged
from server.data_folder import DataFolder
from server.http.requests import json_response, language_of, read_body, room_code
from server.lists.banks import BankFile, Banks
from server.lists.bodies import BankDraft, ChooseClass, ClassDraft, ListSummary
from server.lists.class_files import PUPILS, write_register
from server.lists.classes import ClassStore, recognised
from server.lists.import_routes import ImportRoutes
from server.lists.prompt_files import PROMPTS, Prompts, WordList
from server.lists.reading import checked
from server.lists.team_labels import for_room
from server.rooms.registry import RoomRegistry


def teacher_routes(registry: RoomRegistry, folder: DataFolder) -> list[BaseRoute]:
    assert isinstance(registry.library.banks, Banks)
    classes = ClassRoutes(registry, folder)
    return [
        *_routes("/lists/classes", classes),
        *_routes("/lists/banks", BankRoutes(registry.library.banks)),
        *ImportRoutes(PUPILS, classes.recognise).routes(),
        *ImportRoutes(PROMPTS).routes(),
        Route("/rooms/{code}/class", classes.choose, methods=["PUT"]),
        Route("/rooms/{code}/class/preview", classes.preview_choice, methods=["POST"]),
    ]


def _routes(path: str, kind: ClassRoutes | BankRoutes) -> list[Route]:
    return [
        Route(path, kind.summaries),
        Route(path, kind.save, methods=["POST"]),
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
        language = language_of(request)
        sound = [_class_summary(kept) for kept in self._store.all()]
        damaged = [
            ListSummary(
                id=class_id, name=f"{class_id}.json", size=0, problem=error.worded(language)
            )
            for class_id, error in self._store.damaged().items()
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

    def recognise(
        self, class_id: str, pupils: list[WrittenPupil]
    ) -> tuple[list[WrittenPupil], list[Phrase]]:
        earlier = self._store.get(class_id).pupils
        pupils = recognised(pupils, earlier)
        kept = sum(bool(pupil.id) for pupil in pupils)
        added, gone = len(pupils) - kept, len(earlier) - kept
        return pupils, [Phrase("classes.changes", kept=kept, added=added, gone=gone)]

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
        pupils = checked(PUPILS, (pupil.model_dump() for pupil in draft.rows))
        return self._store.save(class_id, _list_name(draft.name), pupils)


class BankRoutes:
    def __init__(self, banks: Banks) -> None:
        self._banks = banks

    def summaries(self, request: Request) -> Response:
        self._banks.refresh()
        language = language_of(request)
        return _several(self._summary(*each, language) for each in self._banks.files.items())

    def open(self, request: Request) -> Response:
        name = request.path_params["id"]
        prompts, judging = self._banks.file(name).word_list
        return json_response(BankDraft(name=name, rows=[*prompts], settings=judging))

    def download(self, request: Request) -> Response:
        return _csv(self._banks.file(request.path_params["id"]).word_list.as_csv())

    def delete(self, request: Request) -> Response:
        self._banks.delete(request.path_params["id"])
        return Response(status_code=204)

    async def save(self, request: Request) -> Response:
        draft = await read_body(request, BankDraft, MOST_BYTES)
        name = _list_name(draft.name)
        file = await asyncio.to_thread(self._save, request.path_params.get("id"), name, draft)
        return json_response(self._summary(name, file, language_of(request)))

    def _save(self, old_name: str | None, name: str, draft: BankDraft) -> BankFile:
        prompts = checked(Prompts(draft.settings), (row.model_dump() for row in draft.rows))
        self._banks.save(old_name, name, WordList(prompts, draft.settings))
        return self._banks.file(name)

    def _summary(self, name: str, file: BankFile, language: str) -> ListSummary:
        return ListSummary(
            id=name,
            name=name,
            size=len(file.word_list.prompts),
            bundled=file.path.name in self._banks.originals,
            problem=file.problem.worded(language) if file.problem else None,
        )


def _class_summary(kept: KeptClass) -> ListSummary:
    return ListSummary(id=kept.id, name=kept.name, size=len(kept.pupils))


def _list_name(typed: str) -> str:
    if len(typed) > limits.NAME_LENGTH or not tidy(typed):
        raise UserError(Phrase("import.bad_name", limit=limits.NAME_LENGTH))
    return tidy(typed)


def _several(bodies: Iterable[Model]) -> Response:
    return JSONResponse([body.model_dump() for body in bodies])


def _csv(content: bytes) -> Response:
    return Response(content, media_type="text/csv")
