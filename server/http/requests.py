"""Reading an HTTP request, and answering it."""

import asyncio

from pydantic import ValidationError
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from game_rules.model import Model
from game_rules.refusal import Refusal
from game_rules.text.catalogue import best_language
from server import limits
from server.network.peers import Peer


def peer_of(request: Request) -> Peer:
    peer: Peer = request.state.peer
    return peer


def bearer_of(request: Request) -> str:
    return request.headers.get("authorization", "").removeprefix("Bearer ")


def language_of(request: Request) -> str:
    """The link's, or the one picked on this device, or the first that its browser lists."""
    picked = (request.query_params.get("language", ""), request.cookies.get("language", ""))
    listed = request.headers.get("accept-language", "").split(",")
    return best_language([*picked, *(each.partition(";")[0].strip() for each in listed)])


def room_code(request: Request) -> str:
    return str(request.path_params["code"]).upper()


async def read_bytes(request: Request, most: int) -> bytes:
    data = bytearray()
    try:
        async with asyncio.timeout(limits.SILENCE_S) as silence:
            async for chunk in request.stream():
                silence.reschedule(asyncio.get_running_loop().time() + limits.SILENCE_S)
                data += chunk
                if len(data) > most:
                    raise Refusal("too_large", most)
    except TimeoutError, ClientDisconnect:
        raise Refusal("bad_message") from None
    return bytes(data)


async def read_body[Body: Model](
    request: Request, model: type[Body], most: int = limits.REQUEST_BYTES
) -> Body:
    try:
        return model.model_validate_json(await read_bytes(request, most) or b"{}")
    except ValidationError:
        raise Refusal("bad_message") from None


def json_response(body: Model, status: int = 200) -> Response:
    return Response(body.model_dump_json(), status, media_type="application/json")
