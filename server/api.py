"""The teacher's HTTP routes. Every one is behind the key."""

import asyncio
from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.types import ASGIApp, Receive, Scope, Send

from game_rules.errors import UserError
from game_rules.model import Model
from game_rules.protocol.api import ChooseAddress, OpenRoom
from game_rules.refusal import Refusal
from server import limits
from server.access import Access, Peer
from server.evidence.export import FORMATS, export
from server.evidence.store import Store
from server.hub import Hub

Body = TypeVar("Body", bound=Model)

_RECENT_ROOMS = 50


def peer_of(request: Request) -> Peer:
    return Peer(request.client.host if request.client else "", request.url.scheme == "https")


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
    def __init__(self, hub: Hub, evidence: Path) -> None:
        self._hub = hub
        self._evidence = evidence

    def mount(self) -> Mount:
        routes = [
            Route("/rooms", self._list_rooms),
            Route("/rooms", self._open_room, methods=["POST"]),
            Route("/rooms/{code}/log.{format}", self._download_log),
            Route("/rooms/{code}/teacher-link", self._teacher_link),
            Route("/banks/{name}", self._list_prompts),
            Route("/network", self._join_check),
            Route("/network", self._choose_address, methods=["PUT"]),
        ]
        return Mount("/api", routes=routes, middleware=[Middleware(TeacherOnly, self._hub.access)])

    def _list_rooms(self, request: Request) -> Response:
        with Store.reading(self._evidence) as store:
            return JSONResponse([room.model_dump() for room in store.summaries(_RECENT_ROOMS)])

    async def _open_room(self, request: Request) -> Response:
        body = await _body(request, OpenRoom)
        return JSONResponse({"code": await self._hub.open_room(simulated=body.simulated)}, 201)

    async def _download_log(self, request: Request) -> Response:
        code, name = request.path_params["code"].upper(), request.path_params["format"]
        if name not in FORMATS:
            raise Refusal("bad_message")
        try:
            chunks = await asyncio.to_thread(export, self._evidence, name, code)
        except UserError:
            raise Refusal("no_such_room") from None
        disposition = f'attachment; filename="handplay-{code}.{name}"'
        return StreamingResponse(
            chunks,
            media_type=FORMATS[name].media_type,
            headers={"content-disposition": disposition},
        )

    async def _teacher_link(self, request: Request) -> Response:
        code = self._hub.room(request.path_params["code"], "no_such_room").code
        link = self._hub.network.teacher_link(code, self._hub.access.teacher_key)
        return JSONResponse(link.model_dump())

    async def _list_prompts(self, request: Request) -> Response:
        if not (bank := self._hub.library.banks.get(request.path_params["name"])):
            raise Refusal("no_such_bank")
        return JSONResponse([prompt.text for prompt in bank])

    async def _join_check(self, request: Request) -> Response:
        return JSONResponse(self._hub.network.join_check().model_dump())

    async def _choose_address(self, request: Request) -> Response:
        self._hub.choose_address((await _body(request, ChooseAddress)).host)
        return await self._join_check(request)


async def _body(request: Request, model: type[Body]) -> Body:
    data = b""
    async for chunk in request.stream():
        data += chunk
        if len(data) > limits.REQUEST_BYTES:
            raise Refusal("bad_message", limits.REQUEST_BYTES)
    try:
        return model.model_validate_json(data or b"{}")
    except ValidationError:
        raise Refusal("bad_message") from None
