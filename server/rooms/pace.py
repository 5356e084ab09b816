"""Takes a busy server's messages in batches, since waking for one costs more than handling it."""

import asyncio
import logging
import time

from server.rooms.hand_reader import HandReader
from server.rooms.right_of_way import RightOfWay
from server.rooms.scheduler import Scheduler

DOZE_MS = 4
"""Any longer saves no more, since the processor's caches go cold."""

log = logging.getLogger(__name__)


class Pace:
    def __init__(self, scheduler: Scheduler, reader: HandReader, right_of_way: RightOfWay) -> None:
        self._scheduler = scheduler
        self._reader = reader
        self._right_of_way = right_of_way
        self._rooms: set[str] = set()
        self._woken = asyncio.Event()

    def note_message(self, room: str) -> None:
        self._rooms.add(room)
        self._woken.set()

    async def run(self) -> None:
        while True:
            await self._woken.wait()
            self._woken.clear()
            rooms, self._rooms = self._rooms, set()
            try:
                self._reader.read()
            except Exception:  # One bad batch must not end every lesson.
                log.exception("Some camera frames could not be read.")
            if len(rooms) > 1:  # A single class gains nothing by waiting.
                await self._doze()

    async def _doze(self) -> None:
        await asyncio.sleep(0)  # The batch's answers go out.
        if not self._scheduler.is_idle:
            return
        doze_ms = min(DOZE_MS, self._right_of_way.clear_for_ms(self._scheduler.clock.read()))
        # Blocking is the point: a loop that merely awaited would wake for the next message.
        time.sleep(doze_ms / 1000)  # noqa: ASYNC251
        await asyncio.sleep(0)  # The next batch comes in.
