"""HTTP routes for the desk."""

import asyncio
from functools import partial

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import BaseRoute, Route

from game_rules.errors import UserError
from game_rules.refusal import Refusal
from server.evidence.export import FORMATS, export
from server.folder import DataFolder
from server.hub import Hub


def teacher_routes(hub: Hub, folder: DataFolder) -> list[BaseRoute]:
    return [Route("/rooms/{code}/log.{format}", partial(_download_log, folder))]


def pupil_routes(hub: Hub, folder: DataFolder) -> list[BaseRoute]:
    return []


async def _download_log(folder: DataFolder, request: Request) -> Response:
    code, name = request.path_params["code"].upper(), request.path_params["format"]
    if name not in FORMATS:
        raise Refusal("bad_message")
    try:
        chunks = await asyncio.to_thread(export, folder.evidence, name, code)
    except UserError:
        raise Refusal("no_such_room") from None
    disposition = f'attachment; filename="handplay-{code}.{name}"'
    return StreamingResponse(
        chunks,
        media_type=FORMATS[name].media_type,
        headers={"content-disposition": disposition},
    )
