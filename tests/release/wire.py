"""A client that knows only JSON, so that it stays as it is while the product's models change."""

import asyncio
import json

import httpx
from websockets.asyncio.client import connect

from tests.support.sockets import PATIENCE_S


def api(server, path, method="GET", **options):
    key = {"authorization": f"Bearer {server.key}"}
    url = f"{server.url}/api/{path}"
    response = httpx.request(
        method, url, headers=key, timeout=PATIENCE_S, trust_env=False, **options
    )
    return response.raise_for_status()


class Wire:
    def __init__(self, server, code, **greeting):
        self._url = f"{server.url.replace('http', 'ws', 1)}/socket/{code}"
        self._greeting = greeting
        self._latest = {}
        self._refusals = []

    async def __aenter__(self):
        self._socket = await connect(self._url, proxy=None)
        await self.send(**self._greeting)
        await self._until(lambda: self._refusals or {"welcome", "update"} <= {*self._latest})
        assert not self._refusals, (self._greeting, self._refusals)
        self.welcome = self._latest["welcome"]
        return self

    async def __aexit__(self, *_):
        await self._socket.close()

    async def send(self, **message):
        await self._socket.send(json.dumps(message))

    async def view(self, condition):
        await self._until(lambda: condition(self._latest["update"]["view"]))
        return self._latest["update"]["view"]

    async def refusals_of(self, data):
        """Messages are answered in order, so any refusal comes before the pong."""
        self._refusals, self._latest["pong"] = [], None
        await self._socket.send(data)
        await self.send(type="ping", client_ms=-1)
        await self._until(lambda: (self._latest["pong"] or {}).get("client_ms") == -1)
        return self._refusals

    async def last_refusal(self):
        await self._until(lambda: self._refusals)
        return self._refusals[-1]

    async def _until(self, condition):
        async with asyncio.timeout(PATIENCE_S):
            while not condition():
                if isinstance(data := await self._socket.recv(), str):
                    message = json.loads(data)
                    self._latest[message["type"]] = message
                    if message["type"] == "refused":
                        self._refusals.append(message["code"])
