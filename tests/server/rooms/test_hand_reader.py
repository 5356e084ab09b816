import asyncio

import pytest

from clients.simulated.hand import filmed
from server.rooms.hand_reader import HandReader
from tests.support.rooms import LIBRARY


@pytest.fixture
async def reader():
    reader = HandReader(LIBRARY.recogniser)
    running = asyncio.create_task(reader.run())
    yield reader
    running.cancel()


async def test_a_lone_frame_is_read_at_once_and_those_close_behind_it_together(reader):
    read = asyncio.Queue()
    reader.add(filmed([], 0), read.put_nowait)
    await asyncio.sleep(0)
    assert read.qsize() == 1
    read.get_nowait()
    for at_ms in (1, 2):
        reader.add(filmed([], at_ms), read.put_nowait)
    assert read.empty()
    await read.get()
    assert read.qsize() == 1


async def test_frames_are_still_read_after_a_batch_has_failed(reader):
    reader.add(filmed([], 0), lambda _: 1 / 0)
    await asyncio.sleep(0)
    read = asyncio.Event()
    reader.add(filmed([], 1), lambda _: read.set())
    await asyncio.wait_for(read.wait(), 10)
