"""A teacher's HTTP routes. They are made for each teacher, and hold only that teacher's things."""

import asyncio
from typing import get_args

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

from game_rules.refusal import Refusal
from server.backups.damage_watch import refuse_if_damaged
from server.desk import routes as desk
from server.http.bodies import OpenRoom
from server.http.requests import bearer_of, json_response, read_body
from server.lists import routes as lists
from server.log.store import Store
from server.microbit.radio_file import radio_for_flashing
from server.other_process import in_other_process
from server.teachers.workspace import Workspace

_RECENT_ROOMS = 50


def teacher_routes(workspace: Workspace) -> list[BaseRoute]:
    api = _TeacherApi(workspace)
    return [
        Route("/rooms", api.list_rooms),
        Route("/rooms", api.open_room, methods=["POST"]),
        Route("/rooms/{code}/teacher-link", api.teacher_link),
        *desk.teacher_routes(workspace),
        *lists.teacher_routes(workspace.rooms, workspace.folder),
        Route("/rooms/{code}/boards", api.microbits),
        Route("/firmware/{kind}.hex", api.firmware),
        Route("/banks/{name}", api.list_prompts),
        Route("/network", api.join_check),
    ]


class _TeacherApi:
    def __init__(self, workspace: Workspace) -> None:
        self._registry = workspace.rooms
        self._folder = workspace.folder

    def list_rooms(self, request: Request) -> Response:
        with Store.reading(self._folder.evidence) as store:
            return JSONResponse([room.model_dump() for room in store.summaries(_RECENT_ROOMS)])

    async def open_room(self, request: Request) -> Response:
        refuse_if_damaged(self._folder)
        body = await read_body(request, OpenRoom)
        return JSONResponse({"code": await self._registry.open_room(simulated=body.simulated)}, 201)

    async def microbits(self, request: Request) -> Response:
        runner = self._registry.room(request.path_params["code"], "no_such_room")
        return json_response(runner.microbits.overview())

    async def firmware(self, request: Request) -> Response:
        from firmware.build import Kind, build_hex  # Slow to import, and seldom needed.

        if (kind := request.path_params["kind"]) not in get_args(Kind):
            raise Refusal("bad_message")
        radio = await asyncio.to_thread(radio_for_flashing, self._folder)
        return Response(
            await in_other_process(build_hex, kind, *radio), media_type="application/octet-stream"
        )

    async def teacher_link(self, request: Request) -> Response:
        code = self._registry.room(request.path_params["code"], "no_such_room").code
        return json_response(self._registry.network.teacher_link(code, bearer_of(request)))

    async def list_prompts(self, request: Request) -> Response:
        name, banks = request.path_params["name"], self._registry.library.banks
        if name not in banks:
            raise Refusal("no_such_bank")
        return JSONResponse([prompt.text for prompt in banks[name]])

    async def join_check(self, request: Request) -> Response:
        return json_response(self._registry.network.join_check())
