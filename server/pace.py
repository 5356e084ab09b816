"""Takes a busy server's messages in batches, since waking for one costs more than handling it."""

import asyncio
import logging
import time

from server.clock import Clock
from server.hand_reader import HandReader
from server.right_of_way import RightOfWay

DOZE_MS = 4
"""Any longer saves no more, since the processor's caches go cold."""

log = logging.getLogger(__name__)


class Pace:
    def __init__(self, clock: Clock, reader: HandReader, right_of_way: RightOfWay) -> None:
        self._clock = clock
        self._reader = reader
        self._right_of_way = right_of_way
        self._messages = 0
        self._woken = asyncio.Event()

    def note_message(self) -> None:
        self._messages += 1
        if self._messages == 1:
            self._woken.set()

    async def run(self) -> None:
        while True:
            await self._woken.wait()
            self._woken.clear()
            messages, self._messages = self._messages, 0
            try:
                self._reader.read()
            except Exception:  # One bad batch must not end every lesson.
                log.exception("Some camera frames could not be read.")
            if messages > 1:
                await self._doze()

    async def _doze(self) -> None:
        await asyncio.sleep(0)  # The batch's answers go out.
        doze_ms = min(DOZE_MS, self._right_of_way.clear_for_ms(self._clock.read()))
        # Blocking is the point: a loop that merely awaited would wake for the next message.
        time.sleep(doze_ms / 1000)  # noqa: ASYNC251
        await asyncio.sleep(0)  # The next batch comes in.
