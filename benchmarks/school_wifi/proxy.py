"""A TCP proxy on loopback that behaves like poor Wi-Fi. It passes TLS through untouched."""

import asyncio
import random
import time
from contextlib import suppress
from typing import Self

# What TCP lets one connection have on its way. Thirty downloads queue thirty of these.
_WINDOW_BYTES = 64 * 1024
_CHUNK_BYTES = 16 * 1024


class AccessPoint:
    """One channel, which sends whatever it is given in order, as a router with one queue does."""

    def __init__(self, megabits_per_s: float = float("inf")) -> None:
        self._bytes_per_s = megabits_per_s * 1e6 / 8
        self._busy_until = 0.0

    def sent_at(self, size: int) -> float:
        self._busy_until = max(self._busy_until, time.perf_counter()) + size / self._bytes_per_s
        return self._busy_until


class WifiLink:
    """A device's way to `server_port`: connect to `port` instead. Links can share an access point.

    Each direction takes half the round trip, and up to `jitter_ms` more.
    """

    def __init__(
        self,
        server_port: int,
        round_trip_ms: float = 0,
        jitter_ms: float = 0,
        access_point: AccessPoint | None = None,
        seed: int = 0,
    ) -> None:
        self.round_trip_ms = round_trip_ms
        self.bytes_to = {"server": 0, "device": 0}
        self._server_port = server_port
        self._jitter_ms = jitter_ms
        self._access_point = access_point or AccessPoint()
        self._random = random.Random(seed)
        self._stalled_until = 0.0
        self._connections: set[asyncio.Task[None]] = set()

    async def __aenter__(self) -> Self:
        self._listener = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        self.port: int = self._listener.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_: object) -> None:
        self._listener.close()
        self.drop()
        await self._listener.wait_closed()

    def stall(self, seconds: float) -> None:
        """Nothing moves either way for this long. Then it all arrives, late but whole."""
        self._stalled_until = time.perf_counter() + seconds

    def drop(self) -> None:
        """Breaks every connection, and loses whatever was on its way."""
        for connection in self._connections:
            connection.cancel()

    def _accept(self, from_device: asyncio.StreamReader, to_device: asyncio.StreamWriter) -> None:
        connection = asyncio.create_task(self._relay(from_device, to_device))
        self._connections.add(connection)
        connection.add_done_callback(self._connections.discard)
        connection.add_done_callback(lambda _: to_device.transport.abort())

    async def _relay(
        self, from_device: asyncio.StreamReader, to_device: asyncio.StreamWriter
    ) -> None:
        await asyncio.sleep(self.round_trip_ms / 1000)  # TCP's handshake.
        with suppress(OSError):
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self._server_port)
            try:
                async with asyncio.TaskGroup() as directions:
                    directions.create_task(self._carry(from_device, to_server, "server"))
                    directions.create_task(self._carry(from_server, to_device, "device"))
            finally:
                to_server.transport.abort()

    async def _carry(
        self, source: asyncio.StreamReader, sink: asyncio.StreamWriter, towards: str
    ) -> None:
        on_its_way: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()
        delivered = asyncio.Event()
        unacknowledged = 0

        async def take() -> None:
            nonlocal unacknowledged
            while chunk := await source.read(_CHUNK_BYTES):
                unacknowledged += len(chunk)
                on_its_way.put_nowait((self._due(len(chunk)), chunk))
                while unacknowledged >= _WINDOW_BYTES:
                    delivered.clear()
                    await delivered.wait()
            on_its_way.put_nowait((self._due(0), b""))

        async def deliver() -> None:
            nonlocal unacknowledged
            while True:
                due, chunk = await on_its_way.get()
                await asyncio.sleep(due - time.perf_counter())
                await asyncio.sleep(self._stalled_until - time.perf_counter())
                if not chunk:
                    return sink.write_eof()
                sink.write(chunk)
                await sink.drain()
                self.bytes_to[towards] += len(chunk)
                unacknowledged -= len(chunk)
                delivered.set()

        async with asyncio.TaskGroup() as both:
            both.create_task(take())
            both.create_task(deliver())

    def _due(self, size: int) -> float:
        delay_ms = self.round_trip_ms / 2 + self._random.uniform(0, self._jitter_ms)
        return self._access_point.sent_at(size) + delay_ms / 1000
