import asyncio
import json
import lzma
import zipfile

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidStatus

from benchmarks.local_server import LocalServer
from tests.support.sockets import PATIENCE_S


def download_socket(server, **options):
    return connect(f"ws://localhost:{server.port}/camera-download", proxy=None, **options)


async def ask(socket, version="", have=0, **seat):
    await socket.send(json.dumps({"version": version, "bytes": have, **seat}))
    return json.loads(await answered(socket))


async def answered(socket):
    message = await asyncio.wait_for(socket.recv(), PATIENCE_S)
    await socket.send("")
    return message


async def test_a_teachers_own_model_is_sent_from_where_the_device_left_off(tmp_path):
    model = tmp_path / "own.task"
    zipfile.ZipFile(model, "w").close()
    with LocalServer(tmp_path / "data", "--hand-model", str(model)) as server:
        async with download_socket(server) as socket:
            contents = await ask(socket, "another version", 1_000)
            assert (await answered(socket)).startswith(b"\xfd7zXZ")
        wasm_bytes, _ = contents["sizes"]
        async with download_socket(server) as socket:
            await ask(socket, contents["version"], wasm_bytes)
            assert lzma.decompress(await answered(socket)) == model.read_bytes()


async def test_the_artist_takes_the_link_from_a_classmate(lesson):
    pupils = await lesson.join("Ada", "Ben")
    await lesson.start(turn_seconds=300)
    artist, (guesser,) = await lesson.cast(pupils)

    async def downloading(socket, pupil):
        await ask(socket, room=lesson.code, token=pupil.welcome.token)
        while True:
            if isinstance(message := await answered(socket), str):
                return json.loads(message)
            await asyncio.sleep(0.05)

    async with download_socket(lesson.server) as first, download_socket(lesson.server) as second:
        drawing = asyncio.create_task(downloading(second, artist))
        assert await downloading(first, guesser) == {"ahead": 1}
        assert not drawing.done()
        drawing.cancel()


async def test_another_site_or_a_bad_request_gets_nothing(server):
    with pytest.raises(InvalidStatus):
        await download_socket(server, origin="https://elsewhere.example")
    async with download_socket(server) as socket:
        with pytest.raises(ConnectionClosed):
            await ask(socket, have=-1)
