"""The game socket: websockets' sans-I/O core on a connection that uvicorn hands over.

Nothing here waits. A write goes into the connection's buffer, and a client that lets the buffer
fill is dropped, to resume from a snapshot when it returns.
"""

import asyncio
import logging
from collections.abc import Callable
from http import HTTPStatus
from typing import Any, NewType, Protocol, cast

from uvicorn.server import ServerState
from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import State
from websockets.server import ServerProtocol

from game_rules.model import Model
from game_rules.refusal import Refusal
from server import limits
from server.access import Peer

Packet = NewType("Packet", bytes)
"""A message framed for the wire, once, however many sockets it goes to."""

log = logging.getLogger(__name__)
# A client's malformed frame is its own affair, and no news for the teacher's terminal.
_protocol_log = log.getChild("websockets")
_protocol_log.setLevel(logging.CRITICAL)


def pack(message: Model | bytes) -> Packet:
    if isinstance(message, bytes):
        return Packet(Frame(Opcode.BINARY, message).serialize(mask=False))
    text = message.__pydantic_serializer__.to_json(message)
    return Packet(Frame(Opcode.TEXT, text).serialize(mask=False))


class Socket(Protocol):
    peer: Peer

    def send(self, packet: Packet) -> None: ...

    def close(self) -> None: ...


class Listener(Protocol):
    def on_message(self, data: bytes, *, binary: bool) -> None: ...

    def on_keepalive(self) -> None: ...

    def on_close(self) -> None: ...


Accept = Callable[[Socket, str, str | None, str | None], Listener]
"""Takes a socket with its path, Host and Origin, or raises `Refusal`."""


def socket_class(accept: Accept) -> type[asyncio.Protocol]:
    """What uvicorn takes as `ws=`."""

    class AcceptingSocket(GameSocket):
        def __init__(self, server_state: ServerState, **_: Any) -> None:
            super().__init__(accept, cast(set[Any], server_state.connections))

    return AcceptingSocket


class GameSocket(asyncio.Protocol):
    def __init__(self, accept: Accept, connections: set[Any]) -> None:
        self._accept = accept
        self._connections = connections
        self._protocol = ServerProtocol(max_size=limits.MESSAGE_BYTES, logger=_protocol_log)
        self._listener: Listener | None = None
        self._fragments = bytearray()
        self._binary = False
        self._silent_keepalives = 0

    def send(self, packet: Packet) -> None:
        if self._protocol.state is State.OPEN and not self._transport.is_closing():
            self._transport.write(packet)

    def close(self, code: CloseCode = CloseCode.NORMAL_CLOSURE) -> None:
        if self._protocol.state is State.OPEN:
            self._protocol.send_close(code)
            self._flush()

    def shutdown(self) -> None:
        """Called by uvicorn as the server stops."""
        self._transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(high=limits.BACKLOG_BYTES)
        address = (transport.get_extra_info("peername") or ("",))[0]
        self.peer = Peer(address, encrypted=transport.get_extra_info("sslcontext") is not None)
        self._connections.add(self)
        self._arm_keepalive()

    def connection_lost(self, exc: Exception | None) -> None:
        self._keepalive.cancel()
        self._connections.discard(self)
        try:
            if self._listener:
                self._listener.on_close()
        except Exception:
            log.exception("A closed socket could not be cleared away.")

    def pause_writing(self) -> None:
        self._transport.abort()

    def data_received(self, data: bytes) -> None:
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if isinstance(event, Frame):
                self._on_frame(event)
            elif isinstance(event, Request):
                self._on_handshake(event)
        self._flush()

    def _on_handshake(self, request: Request) -> None:
        response = self._protocol.accept(request)
        host, origin = (", ".join(request.headers.get_all(name)) for name in ("Host", "Origin"))
        try:
            if len(self._connections) > limits.SOCKETS:
                raise Refusal("too_many_connections", limits.SOCKETS)
            self._listener = self._accept(self, request.path, host, origin or None)
        except Refusal as refusal:
            response = self._protocol.reject(HTTPStatus.FORBIDDEN, refusal.code)
        self._protocol.send_response(response)
        self._flush()

    def _on_frame(self, frame: Frame) -> None:
        we_closed = self._protocol.close_sent and not self._protocol.close_rcvd
        if not self._listener or we_closed:
            return
        self._silent_keepalives = 0
        if frame.opcode in (Opcode.TEXT, Opcode.BINARY):
            self._binary = frame.opcode is Opcode.BINARY
        elif frame.opcode is not Opcode.CONT:
            return
        if not frame.fin:
            self._fragments += frame.data
            return
        message = bytes(self._fragments + frame.data) if self._fragments else bytes(frame.data)
        self._fragments.clear()
        self._listener.on_message(message, binary=self._binary)

    def _flush(self) -> None:
        for data in self._protocol.data_to_send():
            if self._transport.is_closing():
                break
            if data:
                self._transport.write(data)
            else:
                self._transport.close()

    def _arm_keepalive(self) -> None:
        loop = asyncio.get_running_loop()
        self._keepalive = loop.call_later(limits.KEEPALIVE_S, self._on_keepalive)

    def _on_keepalive(self) -> None:
        """A sleeping phone closes nothing, so silence has to be noticed."""
        if self._silent_keepalives >= limits.SILENT_KEEPALIVES:
            self._transport.abort()
            return
        self._arm_keepalive()
        if self._listener and self._protocol.state is State.OPEN:
            if self._silent_keepalives:
                self._protocol.send_ping(b"")
                self._flush()
            self._listener.on_keepalive()
        self._silent_keepalives += 1
