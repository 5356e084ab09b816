"""HTTP routes for the desk."""

from functools import partial

from pydantic import ValidationError
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import BaseRoute, Route

from game_rules.model import Model, SeatId, TeamId
from game_rules.refusal import Refusal
from server.desk import bodies
from server.desk.history import history, lesson_scores
from server.desk.replay import round_replay
from server.exports.export import FORMATS, ExportRequest, export_to
from server.exports.lessons import FIGURES, figures_of
from server.http.downloads import download
from server.http.requests import json_response, language_of, read_body, room_code
from server.log.store import Store
from server.other_process import in_other_process
from server.privacy.forget import Forgetting, plan_forgetting
from server.teachers.workspace import Workspace


class _Side(Model):
    seat: SeatId | None = None
    team: TeamId | None = None


def teacher_routes(workspace: Workspace) -> list[BaseRoute]:
    desk = _Desk(workspace)
    return [
        Route("/history", desk.history),
        Route("/history/{code}", desk.lesson),
        Route("/history/{code}/{round:int}", desk.replay),
        Route("/history/{code}/corrections", desk.correct, methods=["POST"]),
        Route("/export/{format}", desk.export),
        Route("/rooms/{code}/log.{format}", desk.export_room),
        *(Route(f"/rooms/{{code}}/{name}", partial(desk.figures, name)) for name in FIGURES),
        Route("/landmarks", desk.keep_landmarks, methods=["PUT"]),
        Route("/forget/preview", desk.preview_forgetting, methods=["POST"]),
        Route("/forget", desk.forget, methods=["POST"]),
    ]


def pupil_routes(workspace: Workspace) -> list[BaseRoute]:
    return [Route("/mine/{code}", _Desk(workspace).own_rounds)]


class _Desk:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._read = workspace.read
        self._registry = workspace.rooms
        self._folder = workspace.folder
        self._evidence = workspace.folder.evidence
        self._downloading: set[tuple[str, SeatId]] = set()

    async def history(self, request: Request) -> Response:
        return json_response(await self._read(partial(history, self._evidence)))

    async def lesson(self, request: Request) -> Response:
        work = partial(lesson_scores, self._evidence, room_code(request), language_of(request))
        return json_response(await self._read(work))

    async def replay(self, request: Request) -> Response:
        code, number = room_code(request), request.path_params["round"]
        side = _query(request, _Side)
        work = partial(
            round_replay, self._evidence, code, number, side.seat, side.team, language_of(request)
        )
        return json_response(await self._read(work))

    async def correct(self, request: Request) -> Response:
        body = await read_body(request, bodies.Correcting)
        await self._registry.correct(room_code(request), body.command)
        return json_response(body)

    async def export(self, request: Request) -> Response:
        return await self._exported(request, _query(request, ExportRequest))

    async def export_room(self, request: Request) -> Response:
        if not self._registry.has_logged(code := room_code(request)):
            raise Refusal("no_such_room")
        return await self._exported(request, ExportRequest(room=code))

    async def figures(self, name: str, request: Request) -> Response:
        code, language = room_code(request), language_of(request)
        figures = await in_other_process(figures_of, self._evidence, code, name, language)
        return json_response(figures)

    async def keep_landmarks(self, request: Request) -> Response:
        body = await read_body(request, bodies.KeepLandmarks)
        await self._registry.change_log(
            partial(Store.set_flag, name="no_landmarks", on=not body.keep)
        )
        return json_response(body)

    async def preview_forgetting(self, request: Request) -> Response:
        wish = await read_body(request, Forgetting)
        plan = await self._read(partial(plan_forgetting, self._folder, wish))
        return json_response(bodies.ToForget(summary=plan.worded(language_of(request))))

    async def forget(self, request: Request) -> Response:
        plan = await self._workspace.forget(await read_body(request, Forgetting))
        return json_response(bodies.ToForget(summary=plan.worded(language_of(request))))

    async def own_rounds(self, request: Request) -> Response:
        from server.exports.reports.pages import own_rounds  # Jinja is slow to import.

        code, seat = room_code(request), request.state.seat
        if (code, seat) in self._downloading:
            raise Refusal("too_many_tries")
        self._downloading.add((code, seat))
        try:
            work = partial(own_rounds, self._evidence, code, seat, language_of(request))
            return HTMLResponse(await self._read(work))
        finally:
            self._downloading.discard((code, seat))

    async def _exported(self, request: Request, wanted: ExportRequest) -> Response:
        format_name = request.path_params["format"]
        wanted = wanted.model_copy(update={"language": language_of(request)})
        if not (extension := FORMATS.get(format_name)):
            raise Refusal("bad_message")
        room = wanted.room if wanted.room and self._registry.has_logged(wanted.room) else "lessons"
        write = partial(export_to, self._evidence, format_name, wanted)
        return await download(write, f"{room}.{extension}")


def _query[Query: Model](request: Request, model: type[Query]) -> Query:
    try:
        return model.model_validate(dict(request.query_params))
    except ValidationError:
        raise Refusal("bad_message") from None
