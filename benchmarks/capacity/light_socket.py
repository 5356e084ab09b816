"""A WebSocket client light enough for one process to play two thousand pupils."""

import asyncio
import ssl
from typing import Self

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri


class LightSocket(asyncio.Protocol):
    def __init__(self) -> None:
        self._opened = asyncio.Event()

    def on_text(self, data: bytes) -> None:
        return

    def on_binary(self, data: bytes) -> None:
        return

    async def open(self, port: int, path: str, tls: ssl.SSLContext | None = None) -> Self:
        self._protocol = ClientProtocol(parse_uri(f"ws://127.0.0.1:{port}{path}"), max_size=None)
        self._transport, _ = await asyncio.get_running_loop().create_connection(
            lambda: self, "127.0.0.1", port, ssl=tls
        )
        self._protocol.send_request(self._protocol.connect())
        self._flush()
        await self._opened.wait()
        return self

    @property
    def closed(self) -> bool:
        return self._transport.is_closing()

    def close(self) -> None:
        self._transport.abort()

    def send(self, data: bytes | str) -> None:
        text = isinstance(data, str)
        payload = data.encode() if isinstance(data, str) else data
        if not self.closed:
            frame = Frame(Opcode.TEXT if text else Opcode.BINARY, payload)
            self._transport.write(frame.serialize(mask=True))

    def data_received(self, data: bytes) -> None:
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if not isinstance(event, Frame):
                self._opened.set()
            elif event.opcode is Opcode.TEXT:
                self.on_text(bytes(event.data))
            elif event.opcode is Opcode.BINARY:
                self.on_binary(bytes(event.data))
        self._flush()

    def _flush(self) -> None:
        for data in self._protocol.data_to_send():
            if not self.closed:
                self._transport.write(data)
