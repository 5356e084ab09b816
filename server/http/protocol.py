"""uvicorn's HTTP protocol, with bounds on what it parses before any route can refuse."""

import asyncio
from typing import cast

import uvicorn
from starlette.datastructures import Headers
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle
from uvicorn.server import ServerState

from server import limits
from server.network.connections import TcpConnection
from server.network.peers import Proxies

_PIECE_BYTES = 8_192


class HttpProtocol(HttpToolsProtocol):
    """Routes and the game socket find their `TcpConnection` in the state that uvicorn passes on."""

    def __init__(
        self,
        config: uvicorn.Config,
        state: ServerState,
        proxies: Proxies,
        connection: TcpConnection,
    ) -> None:
        super().__init__(config, state, {"connection": connection})
        self._proxies = proxies
        self._connection = connection
        self._bytes_since_body = 0
        self._unanswered: list[RequestResponseCycle] = []

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._connection.transport = cast(asyncio.Transport, transport)
        super().connection_made(self._connection.transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self._connection.forget()
        for request in self._unanswered:  # uvicorn tells only the last of a queue.
            request.disconnected = True
        super().connection_lost(exc)

    def data_received(self, data: bytes | memoryview) -> None:
        for start in range(0, len(data), _PIECE_BYTES):
            piece = data[start : start + _PIECE_BYTES]
            self._bytes_since_body += len(piece)
            if self._bytes_since_body > limits.HEADER_BYTES:
                self.transport.abort()
            if self.transport.is_closing() or self.transport.get_protocol() is not self:
                return
            super().data_received(piece)

    def on_headers_complete(self) -> None:
        self._unanswered = [each for each in self._unanswered if not each.response_complete]
        if len(self._unanswered) >= limits.QUEUED_REQUESTS:
            raise ValueError("Too many requests at once.")  # The client is answered with 400.
        self._bytes_since_body = 0
        peer = self._proxies.peer(self._connection.direct, Headers(raw=self.headers))
        if peer != self._connection.peer:
            self._connection.speak_for(peer)
        self.scope["state"]["peer"] = peer
        super().on_headers_complete()
        if self.cycle:
            self._unanswered.append(self.cycle)

    def on_body(self, body: bytes) -> None:
        self._bytes_since_body = 0
        super().on_body(body)
