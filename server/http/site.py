"""The HTTP side: pages, their files, and the headers that keep everything on this server."""

from functools import partial
from pathlib import Path

from starlette.applications import Starlette
from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from game_rules.errors import UserError
from game_rules.protocol.messages import Refused
from game_rules.refusal import Refusal
from server import limits
from server.access import Access
from server.http.assets import CompressedFiles
from server.http.pages import page_routes
from server.http.requests import json_response, language_of, peer_of, room_code
from server.http.route_rules import guarded_routes
from server.network.connections import TcpConnection
from server.rooms.services import RoomServices
from server.teachers.school import School

_HEADERS = {
    # With connect-src at 'self', no script on a page or in a worker can report anywhere else.
    "content-security-policy": (
        "default-src 'self'; connect-src 'self'; script-src 'self' 'wasm-unsafe-eval'; "
        "img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
}
_STATUS: dict[str, int] = {
    "wrong_key": 401,
    "insecure": 403,
    "wrong_site": 403,
    "not_allowed": 403,
    "no_such_room": 404,
    "no_such_bank": 404,
    "too_many_rooms": 429,
    "one_moment": 503,
}
_REQUEST_MS = 1
_FURTHER_CHUNK_MS = 0.3
"""What an address is charged, since routes run outside its work queue."""


def make_site(access: Access, school: School, pages: Path) -> Starlette:
    open_to_all: list[BaseRoute] = [
        Route("/healthz", _healthy),
        *page_routes(pages / "pages"),
        Route("/names/{code}", partial(_free_names, access, school.services)),
        Mount("/assets", CompressedFiles(directory=pages / "assets")),
    ]
    return Starlette(
        routes=[*open_to_all, *guarded_routes(access, school)],
        middleware=[Middleware(Gate, access, school.services)],
        exception_handlers={
            Refusal: lambda _, refusal: _refused(refusal),
            UserError: lambda request, error: _problem(error, language_of(request)),
        },
    )


class Gate:
    """Has requests take turns, turns other sites away, and adds the security headers."""

    def __init__(self, app: ASGIApp, access: Access, services: RoomServices) -> None:
        self._app = app
        self._access = access
        self._network = services.network

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        connection: TcpConnection = scope["state"]["connection"]

        async def send_with_headers(message: Message) -> None:
            connection.close_if_silent(limits.SLOW_ANSWER_S)
            if message["type"] == "http.response.start":
                private = scope["path"].startswith(("/api", "/names", "/mine", "/lab/"))
                caching = {"cache-control": "no-store" if private else "no-cache"}
                MutableHeaders(scope=message).update(_HEADERS | caching)
            await send(message)
            if message.get("more_body"):
                await connection.work_queue.do(lambda: None, _FURTHER_CHUNK_MS)

        connection.close_if_silent(limits.SLOW_ANSWER_S)
        await connection.work_queue.do(lambda: None, _REQUEST_MS)
        try:
            await self._answer(scope, receive, send_with_headers)
        finally:
            if connection.transport and not connection.transport.get_write_buffer_size():
                connection.close_if_silent(limits.SILENCE_S)

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        try:
            self._access.check_site(request.headers.get("host"), request.headers.get("origin"))
        except Refusal as refusal:
            await _refused(refusal)(scope, receive, send)
            return
        self._network.note_visit(request.url.hostname, peer_of(request))
        await self._app(scope, receive, send)


def _refused(refusal: Refusal) -> Response:
    return json_response(Refused.of(refusal), _STATUS.get(refusal.code, 400))


async def _healthy(request: Request) -> Response:
    return PlainTextResponse("ok")


async def _free_names(access: Access, services: RoomServices, request: Request) -> Response:
    """The class list's, for whoever has the room's code. Guessing codes is throttled here too."""
    address = peer_of(request).address
    await services.wrong_codes[address].wait(services.clock.read())
    try:
        return JSONResponse(access.free_names(room_code(request)))
    except Refusal as refusal:
        is_wrong = refusal.code == "no_such_room"
        raise services.note_wrong_code(address, refusal) if is_wrong else refusal from None


def _problem(error: UserError, language: str) -> Response:
    return JSONResponse({"problem": error.worded(language)}, 422)
