import asyncio

import pytest

from clients.simulated.hand import filmed
from server.rooms import pace
from server.rooms.hand_reader import HandReader
from server.rooms.right_of_way import LISTENING_MS, RightOfWay
from server.rooms.scheduler import Scheduler
from tests.support.rooms import LIBRARY


class StoppedClock:
    def read(self):
        return 1_000


@pytest.fixture
async def batch(monkeypatch):
    """Plays one batch of frames, and returns how long the server then dozed for."""
    dozes_ms, reader, way = [], HandReader(LIBRARY.recogniser), RightOfWay()
    monkeypatch.setattr(pace.time, "sleep", lambda seconds: dozes_ms.append(seconds * 1000))
    pacer = pace.Pace(Scheduler(StoppedClock()), reader, way)
    running = asyncio.create_task(pacer.run())

    async def play(frames, on_read=lambda _: None, deadline_ms=None, rooms="AB"):
        way.expect("a room", deadline_ms)
        dozes_ms.clear()
        for frame in range(frames):
            pacer.note_message(rooms[frame % len(rooms)])
            reader.add(filmed([], 0), on_read)
        await asyncio.sleep(0.01)
        return sum(dozes_ms)

    yield play
    running.cancel()


async def test_only_a_busy_server_dozes_and_never_up_to_a_deadline(batch):
    assert await batch(1) == 0
    assert await batch(30, rooms="A") == 0
    assert await batch(2) == pace.DOZE_MS
    assert await batch(2, deadline_ms=1_000 + LISTENING_MS + 1) == 1
    assert await batch(2, deadline_ms=1_001) == 0


async def test_frames_are_still_read_after_a_batch_has_failed(batch):
    read = []
    await batch(1, lambda _: 1 / 0)
    await batch(3, read.append)
    assert len(read) == 3
