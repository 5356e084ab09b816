import mimetypes

import httpx
import pytest
from starlette.applications import Starlette
from starlette.routing import Mount

from server.http.assets import CompressedFiles


@pytest.mark.parametrize("encoding", ["gzip", "identity"])
async def test_a_script_is_a_script_whatever_the_system_calls_it(tmp_path, monkeypatch, encoding):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    assert mimetypes.guess_type("page.js")[0] == "text/plain"
    (tmp_path / "page.js").write_text("go()")
    site = httpx.ASGITransport(Starlette(routes=[Mount("/", CompressedFiles(directory=tmp_path))]))
    async with httpx.AsyncClient(transport=site, headers={"accept-encoding": encoding}) as http:
        response = await http.get("http://localhost/page.js")
    assert response.text == "go()"
    assert response.headers["content-type"] == "text/javascript; charset=utf-8"
