"""Accepts TCP connections, and sees that idle ones cannot crowd out those with a place in a room.

Every connection is a visitor until its greeting is accepted. A visitor that falls silent is closed.
When there is no space, the address with the most visitors loses the one that has been idle longest.
"""

import asyncio
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from ssl import SSLContext

from server import limits
from server.network.peers import Peer
from server.rooms.scheduler import Scheduler, WorkQueue

_SWEEP_S = 1
_AFTER_FAILED_ACCEPT_S = 0.01
_OPENING_MS = 0.5
"""What a new connection is charged, since the event loop sets it up outside any work queue."""


class TcpConnection:
    def __init__(self, connections: TcpConnections, direct: Peer, work_queue: WorkQueue) -> None:
        self.direct = direct
        """The other end, which may be a proxy."""
        self.peer = direct
        """Whom it speaks for, and whose limits it uses."""
        self.work_queue = work_queue
        """Shared by the visitors from this address."""
        self.opening: asyncio.Task[None] | None = None
        self.transport: asyncio.Transport | None = None
        self._connections = connections

    def speak_for(self, peer: Peer) -> None:
        """A proxy's connection may carry a different pupil's request each time."""
        self._connections.remove_visitor(self)
        self.peer, self.work_queue = peer, self._connections.work_queue_of(peer.address)
        self.close_if_silent(limits.SILENCE_S)

    def close_if_silent(self, seconds: float) -> None:
        self._connections.make_visitor(self, time.monotonic() + seconds)

    def keep(self) -> None:
        """It has a place in a room, and is no longer a visitor."""
        self._connections.remove_visitor(self)

    def forget(self) -> None:
        self._connections.remove(self)

    def abort(self) -> None:
        self.forget()
        if self.transport:
            self.transport.abort()
        elif self.opening:
            self.opening.cancel()


MakeProtocol = Callable[[TcpConnection], asyncio.Protocol]


class TcpConnections:
    def __init__(self, scheduler: Scheduler, most: int) -> None:
        self._scheduler = scheduler
        self._most = most
        self._all: set[TcpConnection] = set()
        self._closing_s: dict[TcpConnection, float] = {}
        """When each visitor's time is up."""
        self._visitors: dict[str, dict[TcpConnection, None]] = {}
        """By address, with the longest idle first."""
        self._work_queues: dict[str, WorkQueue] = {}

    async def accept(
        self, listener: socket.socket, make_protocol: MakeProtocol, tls: SSLContext | None
    ) -> None:
        """Does its own accepting, since a server's protocol first hears of a client after TLS."""
        loop = asyncio.get_running_loop()
        listener.setblocking(False)
        work_queue = WorkQueue(self._scheduler)
        while True:
            try:
                accepted, (address, _) = await loop.sock_accept(listener)
            except OSError:  # The client has gone already, or there are no files to spare.
                await asyncio.sleep(_AFTER_FAILED_ACCEPT_S)
                continue
            if connection := self._add(Peer(address, encrypted=tls is not None)):
                opening = _open(accepted, partial(make_protocol, connection), tls)
                connection.opening = asyncio.create_task(opening)
                connection.opening.add_done_callback(partial(_clear_if_unopened, connection))
            else:
                accepted.close()
            await work_queue.do(lambda: None, _OPENING_MS)

    async def close_silent(self) -> None:
        while True:
            await asyncio.sleep(_SWEEP_S)
            now_s = time.monotonic()
            for visitor in [each for each, at_s in self._closing_s.items() if at_s <= now_s]:
                visitor.work_queue.add(visitor.abort)  # In turn, as there may be thousands.
            self._work_queues = {
                address: queue
                for address, queue in self._work_queues.items()
                if address in self._visitors
            }

    def make_visitor(self, connection: TcpConnection, closing_s: float) -> None:
        if connection in self._all:
            self.remove_visitor(connection)
            self._closing_s[connection] = closing_s
            self._visitors.setdefault(connection.peer.address, {})[connection] = None

    def remove_visitor(self, connection: TcpConnection) -> None:
        if self._closing_s.pop(connection, None) is not None:
            del self._visitors[connection.peer.address][connection]
            if not self._visitors[connection.peer.address]:
                del self._visitors[connection.peer.address]

    def remove(self, connection: TcpConnection) -> None:
        self.remove_visitor(connection)
        self._all.discard(connection)

    def work_queue_of(self, address: str) -> WorkQueue:
        return self._work_queues.setdefault(address, WorkQueue(self._scheduler))

    def _add(self, direct: Peer) -> TcpConnection | None:
        if len(self._all) >= self._most or len(self._closing_s) >= limits.VISITORS:
            if not self._visitors:
                return None
            crowd: dict[TcpConnection, None] = max(self._visitors.values(), key=len)
            next(iter(crowd)).abort()
        connection = TcpConnection(self, direct, self.work_queue_of(direct.address))
        self._all.add(connection)
        connection.close_if_silent(limits.SILENCE_S)
        return connection


async def _open(
    accepted: socket.socket, make_protocol: Callable[[], asyncio.Protocol], tls: SSLContext | None
) -> None:
    with suppress(OSError):  # A browser that has yet to trust the certificate hangs up.
        accepted.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        await asyncio.get_running_loop().connect_accepted_socket(make_protocol, accepted, ssl=tls)


def _clear_if_unopened(connection: TcpConnection, _: object) -> None:
    connection.opening = None
    if not connection.transport:
        connection.forget()
