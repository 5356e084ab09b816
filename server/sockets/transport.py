"""The game socket: websockets' sans-I/O core on a connection that uvicorn hands over.

Nothing here waits. A write goes into the connection's buffer, and a client that lets the buffer
fill is dropped, to resume from a snapshot when it returns. What a client sends is handled in short
turns on a work queue, and no more is read from it until that is done.
"""

import asyncio
import logging
from collections import deque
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
from server.network.connections import TcpConnection
from server.network.peers import Peer
from server.rooms.scheduler import WorkQueue
from server.sockets.link_delay import LinkDelay

Packet = NewType("Packet", bytes)
"""A message framed for the wire, once, however many sockets it goes to."""

_TURN_MS = 0.3
_PIECE_BYTES = 1_024
"""Parsed at a time, since one read can hold tens of thousands of frames."""

# A client's malformed frame is its own affair, and no news for the teacher's terminal.
_protocol_log = logging.getLogger(__name__)
_protocol_log.setLevel(logging.CRITICAL)


def pack(message: Model | bytes) -> Packet:
    if isinstance(message, bytes):
        return Packet(Frame(Opcode.BINARY, message).serialize(mask=False))
    text = message.__pydantic_serializer__.to_json(message)
    return Packet(Frame(Opcode.TEXT, text).serialize(mask=False))


class Socket(Protocol):
    peer: Peer
    work_queue: WorkQueue
    link_delay: LinkDelay

    @property
    def said_goodbye(self) -> bool:
        """Whether the client closed it, as a tab does, and it did not just break."""

    def enter(self, work_queue: WorkQueue) -> None: ...

    def stay_as_visitor(self) -> None: ...

    def send(self, packet: Packet) -> None: ...

    def close(self) -> None: ...


class Listener(Protocol):
    def on_message(self, data: bytes, *, binary: bool) -> None: ...

    def on_close(self) -> None: ...


Accept = Callable[[Socket, str, str | None, str | None], Listener]
"""Takes a socket with its path, Host and Origin, or raises `Refusal`."""


def socket_class(accept: Accept) -> type[asyncio.Protocol]:
    """What uvicorn takes as `ws=`."""

    class AcceptingSocket(GameSocket):
        def __init__(self, server_state: ServerState, app_state: dict[str, Any], **_: Any) -> None:
            super().__init__(
                accept, app_state["connection"], cast(set[Any], server_state.connections)
            )

    return AcceptingSocket


class GameSocket(asyncio.Protocol):
    def __init__(self, accept: Accept, connection: TcpConnection, to_shut_down: set[Any]) -> None:
        self.peer = connection.peer
        self.work_queue = connection.work_queue
        self.link_delay = LinkDelay()
        self._accept = accept
        self._connection = connection
        self._to_shut_down = to_shut_down
        self._protocol = ServerProtocol(max_size=limits.MESSAGE_BYTES, logger=_protocol_log)
        self._listener: Listener | None = None
        self._unparsed = bytearray()
        self._events: deque[object] = deque()
        self._fragments = bytearray()
        self._binary = False
        self._wants_turn = self._paused = self._lost = self._dismissed = False
        self._keepalive: asyncio.TimerHandle | None = None
        self._silent_keepalives = 0

    @property
    def said_goodbye(self) -> bool:
        return self._protocol.close_rcvd is not None

    def enter(self, work_queue: WorkQueue) -> None:
        """From here on it is part of a room, whose time it uses."""
        self.work_queue = work_queue
        self._connection.keep()
        self._ping()
        self._arm_keepalive()

    def stay_as_visitor(self) -> None:
        """It has no place in a room, but is not idle."""
        self._connection.close_if_silent(limits.SILENCE_S)

    def send(self, packet: Packet) -> None:
        if self._protocol.state is State.OPEN and not self._transport.is_closing():
            self._transport.write(packet)

    def close(self) -> None:
        """The connection ends when the client answers, or else after a silence."""
        self._dismissed = True
        self._connection.close_if_silent(limits.SILENCE_S)
        if self._protocol.state is State.OPEN:
            self._protocol.send_close(CloseCode.NORMAL_CLOSURE)
            self._flush()

    def shutdown(self) -> None:
        """Called by uvicorn as the server stops."""
        self._transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = self._connection.transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(high=limits.BACKLOG_BYTES)
        self._to_shut_down.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        if self._keepalive:
            self._keepalive.cancel()
        self._connection.forget()
        self._to_shut_down.discard(self)
        self._lost = True
        self._ask_for_turn()

    def pause_writing(self) -> None:
        self._transport.abort()

    def data_received(self, data: bytes) -> None:
        self._unparsed += data
        self._silent_keepalives = 0
        if len(self._unparsed) > limits.MESSAGE_BYTES and not self._paused:
            self._paused = True
            self._transport.pause_reading()
        self._ask_for_turn()

    def _ask_for_turn(self) -> None:
        if not self._wants_turn:
            self._wants_turn = True
            self.work_queue.add(self._take_turn)

    def _take_turn(self) -> None:
        """One that has more to say goes to the back of the queue, behind its classmates."""
        self._wants_turn, work_queue = False, self.work_queue
        ends_ms = work_queue.clock.read() + _TURN_MS
        try:
            while self._step():
                if self.work_queue is not work_queue or work_queue.clock.read() > ends_ms:
                    break
        except Exception:
            self._transport.abort()
            raise
        if self._events or self._unparsed:
            self._ask_for_turn()
        elif self._lost and (listener := self._listener):
            self._listener = None
            listener.on_close()
        elif self._paused and not self._transport.is_closing():
            self._paused = False
            self._transport.resume_reading()

    def _step(self) -> bool:
        """Says whether there is more to do."""
        if not self._events and self._unparsed:
            piece = bytes(self._unparsed[:_PIECE_BYTES])
            del self._unparsed[:_PIECE_BYTES]
            self._protocol.receive_data(piece)
            self._events += self._protocol.events_received()
        if self._events:
            event = self._events.popleft()
            if isinstance(event, Frame):
                self._on_frame(event)
            elif isinstance(event, Request):
                self._on_handshake(event)
        if not self._events:
            self._flush()
        return bool(self._events or self._unparsed)

    def _on_handshake(self, request: Request) -> None:
        response = self._protocol.accept(request)
        host, origin = (", ".join(request.headers.get_all(name)) for name in ("Host", "Origin"))
        try:
            self._listener = self._accept(self, request.path, host, origin or None)
        except Refusal as refusal:
            response = self._protocol.reject(HTTPStatus.FORBIDDEN, refusal.code)
        self._protocol.send_response(response)
        self._flush()

    def _on_frame(self, frame: Frame) -> None:
        if not self._listener or self._dismissed:
            return
        self._silent_keepalives = 0
        if frame.opcode in (Opcode.TEXT, Opcode.BINARY):
            self._binary = frame.opcode is Opcode.BINARY
        elif frame.opcode is not Opcode.CONT:
            if frame.opcode is Opcode.PONG:
                self._on_pong()
            return
        self._fragments += frame.data
        if frame.fin:
            message = bytes(self._fragments)
            self._fragments.clear()
            self._listener.on_message(message, binary=self._binary)

    def _ping(self) -> None:
        if self._protocol.state is State.OPEN:
            self.link_delay.note_ping(self.work_queue.clock.read())
            self._protocol.send_ping(b"")
            self._flush()

    def _on_pong(self) -> None:
        self.link_delay.note_pong(self.work_queue.now_ms())
        if self.link_delay.wants_more:
            self._ping()

    def _flush(self) -> None:
        for data in self._protocol.data_to_send():
            if self._transport.is_closing():
                break
            if data:
                self._transport.write(data)
            else:
                self._transport.close()

    def _arm_keepalive(self) -> None:
        if not self._lost:
            loop = asyncio.get_running_loop()
            self._keepalive = loop.call_later(limits.KEEPALIVE_S, self._on_keepalive)

    def _on_keepalive(self) -> None:
        """A sleeping phone closes nothing, so silence has to be noticed."""
        if self._silent_keepalives >= limits.SILENT_KEEPALIVES:
            self._transport.abort()
            return
        # A camera's frames show that it is there, and only taps need the link's delay kept fresh.
        is_streaming = self._binary and not self._silent_keepalives
        self._silent_keepalives += 1
        self._arm_keepalive()
        if not is_streaming:
            self._ping()
