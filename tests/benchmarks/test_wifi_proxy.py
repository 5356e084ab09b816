"""The proxy that stands for poor Wi-Fi. Only lower bounds are asserted, which load cannot break."""

import asyncio
import time

import pytest

from benchmarks.school_wifi.proxy import AccessPoint, WifiLink


@pytest.fixture
async def echo_port():
    async def echo(reader, writer):
        try:
            while data := await reader.read(65536):
                writer.write(data)
        finally:
            writer.close()

    async with await asyncio.start_server(echo, "127.0.0.1", 0) as listener:
        yield listener.sockets[0].getsockname()[1]


async def seconds_to_echo(link, data):
    reader, writer = await asyncio.open_connection("127.0.0.1", link.port)
    started = time.perf_counter()
    writer.write(data)
    writer.write_eof()
    assert await reader.read() == data
    writer.close()
    return time.perf_counter() - started


async def test_jitter_delays_bytes_and_never_reorders_them(echo_port):
    data = bytes(range(256)) * 1000
    async with WifiLink(echo_port, round_trip_ms=20, jitter_ms=10) as link:
        assert await seconds_to_echo(link, data) >= 0.02
        assert link.bytes_to == {"server": len(data), "device": len(data)}


async def test_links_share_their_access_point(echo_port):
    shared = AccessPoint(megabits_per_s=8)
    async with (
        WifiLink(echo_port, access_point=shared) as one,
        WifiLink(echo_port, access_point=shared) as other,
    ):
        times = await asyncio.gather(
            *(seconds_to_echo(each, bytes(50_000)) for each in (one, other))
        )
    assert max(times) >= 0.19


async def test_a_stall_holds_bytes_and_a_drop_loses_them(echo_port):
    async with WifiLink(echo_port) as link:
        link.stall(0.2)
        assert await seconds_to_echo(link, b"late") >= 0.1

        reader, writer = await asyncio.open_connection("127.0.0.1", link.port)
        writer.write(b"heard")
        assert await reader.readexactly(5) == b"heard"
        link.stall(60)
        writer.write(b"lost")
        await asyncio.sleep(0.02)
        link.drop()
        assert await reader.read() == b""
        writer.close()
