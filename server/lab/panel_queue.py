"""The panels' arithmetic runs on the event loop, so it takes turns and rests for the games."""

import asyncio
from collections.abc import Callable
from time import perf_counter

from game_rules.errors import UserError
from server.lab import limits
from server.lab.visitors import BUSY, Visitor


class PanelQueue:
    def __init__(self) -> None:
        self._one_at_a_time = asyncio.Lock()
        self._waiting = 0
        self._rested_at_s = 0.0

    async def take[Answer](self, visitor: Visitor, work: Callable[[], Answer]) -> Answer:
        if self._waiting >= limits.WAITING_QUESTIONS and not visitor.is_teacher:
            raise UserError(BUSY)
        self._waiting += 1
        try:
            async with self._one_at_a_time:
                await asyncio.sleep(max(0, self._rested_at_s - perf_counter()))
                began_s = perf_counter()
                answer = work()
                self._rested_at_s = began_s + (perf_counter() - began_s) / limits.SHARE_OF_TIME
                return answer
        finally:
            self._waiting -= 1
