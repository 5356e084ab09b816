"""Clients that go quiet or stop reading, against the socket alone."""

import asyncio
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

import pytest
import uvloop
from uvicorn.server import ServerState
from websockets.asyncio.client import connect

from server import limits
from server.network.connections import TcpConnections
from server.rooms.clock import Clock
from server.rooms.scheduler import Scheduler
from server.sockets.transport import pack, socket_class


class Recorder:
    def __init__(self, socket):
        self.socket = socket
        self.closed = asyncio.Event()

    def on_message(self, data, *, binary):
        self.socket.enter(self.socket.work_queue)
        self.socket.send(pack(data))

    def on_close(self):
        self.closed.set()


@asynccontextmanager
async def serving():
    accepted = []

    def accept(socket, *_):
        accepted.append(Recorder(socket))
        return accepted[-1]

    async def open_ends():
        client = await connect(f"ws://127.0.0.1:{port}/", proxy=None, close_timeout=0)
        clients.append(client)
        await client.send(b"hello")
        await client.recv()
        return client, accepted[-1]

    def make_protocol(connection):
        return socket_class(accept)(ServerState(), {"connection": connection})

    clients, connections = [], TcpConnections(Scheduler(Clock(print, print)), most=10)
    listening = socket.create_server(("127.0.0.1", 0))
    listening.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 16_000)  # As on a slow link.
    accepting = asyncio.create_task(connections.accept(listening, make_protocol, None))
    port = listening.getsockname()[1]
    yield open_ends
    for client in clients:
        client.transport.abort()
    accepting.cancel()
    await asyncio.wait([accepting])
    listening.close()


@pytest.fixture
async def ends():
    async with serving() as open_ends:
        yield open_ends


@pytest.mark.parametrize("run", [asyncio.run, uvloop.run])
def test_long_messages_arrive_whole_on_a_slow_link(run):
    sent = [bytes([size % 251]) * size for size in (200_000, 9_000, 8_192, 300, 70_000)]

    async def receive():
        async with serving() as ends:
            client, listener = await ends()
            for message in sent:
                listener.socket.send(pack(message))
            return [await client.recv() for _ in sent]

    with ThreadPoolExecutor() as elsewhere:  # So that the other tests' loop is left alone.
        assert elsewhere.submit(run, receive()).result(10) == sent


async def test_a_client_that_stops_reading_is_dropped_and_never_waited_for(ends):
    client, listener = await ends()
    client.transport.pause_reading()
    message = bytes(100_000)
    for _ in range(10 * limits.BACKLOG_BYTES // len(message)):
        listener.socket.send(pack(message))
    await asyncio.wait_for(listener.closed.wait(), 3)


async def test_a_sleeping_phone_is_noticed_and_a_quiet_one_is_kept(ends, monkeypatch):
    monkeypatch.setattr(limits, "KEEPALIVE_S", 0.1)
    (_, quiet), (sleeper, sleeping) = await ends(), await ends()
    sleeper.transport.pause_reading()
    await asyncio.wait_for(sleeping.closed.wait(), 3)
    assert not quiet.closed.is_set()
