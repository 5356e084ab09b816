"""A file that is written in another process, sent, and then deleted."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from starlette.responses import FileResponse, Response
from starlette.types import Receive, Scope, Send

from server.other_process import in_other_process

_MEDIA_TYPES = {
    ".csv": "text/csv; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".jsonl": "application/jsonl",
    ".ndjson": "application/jsonl",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ".zip": "application/zip",
}


class _TemporaryDownload(FileResponse):
    scratch: TemporaryDirectory[str]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with self.scratch:
            await super().__call__(scope, receive, send)


async def download(write: Callable[[Path], object], name: str) -> Response:
    scratch = TemporaryDirectory(prefix="handplay-")
    file = Path(scratch.name, name)
    try:
        await in_other_process(write, file)
    except BaseException:
        scratch.cleanup()
        raise
    media_type = _MEDIA_TYPES.get(file.suffix)
    response = _TemporaryDownload(file, media_type=media_type, filename=f"handplay-{name}")
    response.scratch = scratch
    return response
