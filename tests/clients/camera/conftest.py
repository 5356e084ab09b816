import asyncio
from contextlib import AsyncExitStack, suppress
from urllib.parse import urlsplit

import pytest


class Wifi:
    """A relay on loopback in front of a server, which can fail as a network does."""

    def __init__(self, server_url):
        self.carrying = True
        self._server_port = urlsplit(server_url).port
        self._writers = []

    async def relay(self, from_client, to_client):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._server_port)
        self._writers += [to_client, to_server]
        await asyncio.gather(
            self._carry(from_client, to_server),
            self._carry(from_server, to_client),
        )

    def cut(self):
        for writer in self._writers:
            writer.close()

    async def _carry(self, reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                if self.carrying:
                    writer.write(data)
        writer.close()


@pytest.fixture
async def wifi(server):
    relay = Wifi(server.url)
    async with AsyncExitStack() as stack:
        listener = await asyncio.start_server(relay.relay, "127.0.0.1", 0)
        relay.url = f"http://localhost:{listener.sockets[0].getsockname()[1]}"
        stack.callback(listener.close)
        stack.callback(relay.cut)
        yield relay
