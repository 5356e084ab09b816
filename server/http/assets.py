"""Scripts and styles, each compressed once and not for every request."""

import gzip
import os
from functools import lru_cache
from pathlib import Path

from starlette.datastructures import Headers
from starlette.responses import FileResponse, Response
from starlette.staticfiles import PathLike, StaticFiles
from starlette.types import Scope

_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".woff2": "font/woff2",
}
"""Python would ask the Windows registry, where other programs often make .js plain text."""


class CompressedFiles(StaticFiles):
    def file_response(
        self, full_path: PathLike, stat_result: os.stat_result, scope: Scope, status_code: int = 200
    ) -> Response:
        response = super().file_response(full_path, stat_result, scope, status_code)
        response.headers["vary"] = "Accept-Encoding"
        if not isinstance(response, FileResponse):
            return response
        suffix = Path(full_path).suffix
        response.headers["content-type"] = _TYPES.get(suffix, "application/octet-stream")
        if "gzip" not in Headers(scope=scope).get("accept-encoding", ""):
            return response
        kept = {name: response.headers[name] for name in ("content-type", "etag", "vary")}
        body = _compressed(Path(full_path), stat_result.st_mtime_ns)
        return Response(body, status_code, kept | {"content-encoding": "gzip"})


@lru_cache(maxsize=64)
def _compressed(file: Path, _modified_ns: int) -> bytes:
    return gzip.compress(file.read_bytes(), compresslevel=6)
