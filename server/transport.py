"""The game socket: picows's WebSocket protocol on a connection that uvicorn hands over.

Nothing here waits. What the network cannot take yet goes into the connection's buffer, and a client
that lets the buffer fill is dropped, to resume from a snapshot when it returns.
"""

import asyncio
import logging
from collections.abc import Callable
from http import HTTPStatus
from typing import Any, Protocol, TypeAlias, cast

import picows
from picows import WSCloseCode, WSMsgType
from picows.picows import WSProtocol  # type: ignore[attr-defined]
from uvicorn.server import ServerState

from game_rules.model import Model
from game_rules.refusal import Refusal
from server import limits
from server.access import Peer

Packet: TypeAlias = tuple[WSMsgType, bytes]
"""A message encoded once, however many sockets it goes to."""

_TEXT, _BINARY = WSMsgType.TEXT, WSMsgType.BINARY
_MORE, _CLOSE = WSMsgType.CONTINUATION, WSMsgType.CLOSE

# picows queues any longer message behind a header that its next one overwrites, on a slow link.
_COPIED_BYTES = 8_192
_HEADER_BYTES = 14

log = logging.getLogger(__name__)
# A client's malformed frame is its own affair, and no news for the teacher's terminal.
_protocol_log = log.getChild("picows")
_protocol_log.setLevel(logging.CRITICAL)


def pack(message: Model | bytes) -> Packet:
    if isinstance(message, bytes):
        return _BINARY, message
    return _TEXT, message.__pydantic_serializer__.to_json(message)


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

    class HandOver(asyncio.Protocol):
        """Is given a connection and its upgrade request, and passes both to picows."""

        def __init__(self, server_state: ServerState, **_: Any) -> None:
            self._connections = cast(set[Any], server_state.connections)

        def connection_made(self, transport: asyncio.BaseTransport) -> None:
            self._transport = cast(asyncio.Transport, transport)

        def data_received(self, data: bytes) -> None:
            socket = GameSocket(self._transport, accept, self._connections)
            protocol = _server_protocol(socket.on_handshake)
            protocol.connection_made(self._transport)
            self._transport.pause_reading()  # uvloop picks its way of reading only as it starts.
            self._transport.set_protocol(protocol)
            self._transport.resume_reading()
            while data and not self._transport.is_closing():
                space = protocol.get_buffer(-1)
                piece, data = data[: len(space)], data[len(space) :]
                space[: len(piece)] = piece
                protocol.buffer_updated(len(piece))

    return HandOver


class GameSocket(picows.WSListener):
    # Hundreds of sockets take turns, so each is cold in memory, and a dictionary is slow to reach.
    __slots__ = (
        "_accept", "_binary", "_connections", "_fragments", "_keepalive", "_listener",
        "_silent_keepalives", "_transport", "_websocket", "peer",
    )  # fmt: skip

    def __init__(self, transport: asyncio.Transport, accept: Accept, connections: set[Any]) -> None:
        address = (transport.get_extra_info("peername") or ("",))[0]
        self.peer = Peer(address, encrypted=transport.get_extra_info("sslcontext") is not None)
        self._transport = transport
        self._accept = accept
        self._connections = connections
        self._fragments = b""
        self._binary = False
        self._silent_keepalives = 0

    def send(self, packet: Packet) -> None:
        kind, payload = packet
        if self._transport.is_closing():
            return
        if len(payload) <= _COPIED_BYTES:
            self._websocket.send(kind, payload)
        else:
            framed = bytearray(_HEADER_BYTES) + payload
            self._websocket.send_reuse_external_bytearray(kind, framed, _HEADER_BYTES)

    def close(self, code: WSCloseCode = WSCloseCode.OK, reason: str = "") -> None:
        """The connection ends when the client answers, or else at a later keepalive."""
        if not self._transport.is_closing():
            self._websocket.send_close(code, reason)

    def shutdown(self) -> None:
        """Called by uvicorn as the server stops."""
        self._transport.abort()

    def on_handshake(
        self, request: picows.WSUpgradeRequest
    ) -> picows.WSListener | picows.WSUpgradeResponseWithListener:
        host, origin = (", ".join(request.headers.getall(name, ())) for name in ("Host", "Origin"))
        try:
            if len(self._connections) >= limits.SOCKETS:
                raise Refusal("too_many_connections", limits.SOCKETS)
            self._listener = self._accept(self, request.path.decode(), host, origin or None)
        except Refusal as refusal:
            forbidden = picows.WSUpgradeResponse.create_error_response(
                HTTPStatus.FORBIDDEN, refusal.code.encode()
            )
            return picows.WSUpgradeResponseWithListener(forbidden, None)
        return self

    def on_ws_connected(self, transport: picows.WSTransport) -> None:
        self._websocket = transport
        self._transport.set_write_buffer_limits(high=limits.BACKLOG_BYTES)
        self._connections.add(self)
        self._arm_keepalive()

    def on_ws_disconnected(self, transport: picows.WSTransport) -> None:
        if self in self._connections:  # Not if the request turned out to be malformed.
            self._connections.remove(self)
            self._keepalive.cancel()
            try:
                self._listener.on_close()
            except Exception:
                log.exception("A closed socket could not be cleared away.")

    def pause_writing(self) -> None:
        self._transport.abort()

    def on_ws_frame(self, transport: picows.WSTransport, frame: picows.WSFrame) -> None:
        kind = frame.msg_type
        if kind == _CLOSE:
            self.close()
            self._transport.close()
        if transport.is_close_frame_sent:
            return
        self._silent_keepalives = 0
        if kind in (_BINARY, _TEXT):
            self._binary, self._fragments = kind == _BINARY, b""
        elif kind != _MORE:
            return
        message = self._fragments + frame.get_payload_as_bytes()
        self._fragments = b"" if frame.fin else message
        if len(message) > limits.MESSAGE_BYTES:
            self.close(WSCloseCode.MESSAGE_TOO_BIG, f"The limit is {limits.MESSAGE_BYTES} bytes.")
        elif frame.fin:
            self._listener.on_message(message, binary=self._binary)

    def _arm_keepalive(self) -> None:
        loop, beat_s = asyncio.get_running_loop(), limits.KEEPALIVE_S / 10
        # On a shared beat, so that the loop wakes once for many sockets.
        due_s = round((loop.time() + limits.KEEPALIVE_S) / beat_s) * beat_s
        self._keepalive = loop.call_at(due_s, self._on_keepalive)

    def _on_keepalive(self) -> None:
        """A sleeping phone closes nothing, so silence has to be noticed."""
        if self._silent_keepalives >= limits.SILENT_KEEPALIVES:
            self._transport.abort()
            return
        self._arm_keepalive()
        if self._silent_keepalives:
            self.send((WSMsgType.PING, b""))
        self._listener.on_keepalive()
        self._silent_keepalives += 1


def _server_protocol(on_handshake: Callable[[picows.WSUpgradeRequest], object]) -> Any:
    """As `picows.ws_create_server` makes one, which would want a port to itself."""
    return WSProtocol(
        host_port=None,
        ws_path=None,
        is_client_side=False,
        ws_listener_factory=on_handshake,
        logger=_protocol_log,
        disconnect_on_exception=True,
        websocket_handshake_timeout=None,
        enable_auto_ping=False,
        auto_ping_idle_timeout=None,
        auto_ping_reply_timeout=None,
        auto_ping_strategy=picows.WSAutoPingStrategy.PING_WHEN_IDLE,
        enable_auto_pong=True,
        max_frame_size=limits.MESSAGE_BYTES,
        extra_headers=None,
        read_buffer_init_size=0,
    )
