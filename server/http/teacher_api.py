"""The teacher's HTTP routes. Every one is behind the key."""

import asyncio
from typing import get_args

from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.types import ASGIApp, Receive, Scope, Send

from game_rules.refusal import Refusal
from server.access import Access
from server.backups.damage_watch import known_damage, refuse_if_damaged
from server.data_folder import DataFolder
from server.desk import routes as desk
from server.http.bodies import ChooseAddress, OpenRoom
from server.http.requests import json_response, peer_of, read_body
from server.lists import routes as lists
from server.log.store import Store
from server.microbit.radio_file import radio_for_flashing
from server.other_process import in_other_process
from server.rooms.registry import RoomRegistry

_RECENT_ROOMS = 50


class TeacherOnly:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app = app
        self._access = access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        key = request.headers.get("authorization", "").removeprefix("Bearer ")
        self._access.check_teacher(key, peer_of(request))
        await self._app(scope, receive, send)


class TeacherApi:
    def __init__(self, registry: RoomRegistry, folder: DataFolder) -> None:
        self._registry = registry
        self._folder = folder

    def mount(self) -> Mount:
        routes = [
            Route("/rooms", self._list_rooms),
            Route("/rooms", self._open_room, methods=["POST"]),
            Route("/rooms/{code}/teacher-link", self._teacher_link),
            *desk.teacher_routes(self._registry, self._folder),
            *lists.teacher_routes(self._registry, self._folder),
            Route("/rooms/{code}/boards", self._microbits),
            Route("/firmware/{kind}.hex", self._firmware),
            Route("/banks/{name}", self._list_prompts),
            Route("/damage", self._damage),
            Route("/network", self._join_check),
            Route("/network", self._choose_address, methods=["PUT"]),
        ]
        return Mount(
            "/api", routes=routes, middleware=[Middleware(TeacherOnly, self._registry.access)]
        )

    def _list_rooms(self, request: Request) -> Response:
        with Store.reading(self._folder.evidence) as store:
            return JSONResponse([room.model_dump() for room in store.summaries(_RECENT_ROOMS)])

    async def _open_room(self, request: Request) -> Response:
        refuse_if_damaged(self._folder)
        body = await read_body(request, OpenRoom)
        return JSONResponse({"code": await self._registry.open_room(simulated=body.simulated)}, 201)

    async def _microbits(self, request: Request) -> Response:
        runner = self._registry.room(request.path_params["code"], "no_such_room")
        return json_response(runner.microbits.overview())

    async def _firmware(self, request: Request) -> Response:
        from firmware.build import Kind, build_hex  # Slow to import, and seldom needed.

        if (kind := request.path_params["kind"]) not in get_args(Kind):
            raise Refusal("bad_message")
        radio = await asyncio.to_thread(radio_for_flashing, self._folder)
        return Response(
            await in_other_process(build_hex, kind, *radio), media_type="application/octet-stream"
        )

    async def _teacher_link(self, request: Request) -> Response:
        code = self._registry.room(request.path_params["code"], "no_such_room").code
        link = self._registry.network.teacher_link(code, self._registry.access.teacher_key)
        return json_response(link)

    async def _list_prompts(self, request: Request) -> Response:
        name, banks = request.path_params["name"], self._registry.library.banks
        if name not in banks:
            raise Refusal("no_such_bank")
        return JSONResponse([prompt.text for prompt in banks[name]])

    def _damage(self, request: Request) -> Response:
        return JSONResponse({"problem": known_damage(self._folder)})

    async def _join_check(self, request: Request) -> Response:
        return json_response(self._registry.network.join_check())

    async def _choose_address(self, request: Request) -> Response:
        self._registry.choose_address((await read_body(request, ChooseAddress)).host)
        return await self._join_check(request)
