"""Each page, in the language of whoever asks for it."""

from functools import partial
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from game_rules.text.catalogue import ENGLISH
from server.http.assets import CompressedFiles
from server.http.requests import language_of


def page_routes(folder: Path) -> list[Route]:
    serve = partial(_page, CompressedFiles(directory=folder))
    return [
        Route("/", partial(serve, "pupil.html")),
        *(
            Route(f"/{page.stem}", partial(serve, page.name))
            for page in (folder / ENGLISH).glob("*.html")
        ),
    ]


async def _page(files: CompressedFiles, name: str, request: Request) -> Response:
    response = await files.get_response(f"{language_of(request)}/{name}", request.scope)
    response.headers["vary"] = "Accept-Encoding, Accept-Language, Cookie"
    return response
