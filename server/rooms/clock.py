"""The server's time, and the noticing of time that it lost."""

import asyncio
import time
from collections.abc import Callable

from server.limits import LAPSE_MS, STALL_MS

_HEARTBEAT_S = 0.1


class Clock:
    """Milliseconds since start-up.

    Time is lost whenever the event loop fails to come round, because the sockets go unread then.
    It makes no difference whether one long piece of work kept it, or many short ones.

    The performance counter stands still while some laptops sleep, so a sleep shows only as the
    wall clock running ahead of it. A wall clock that someone has set looks the same.
    """

    def __init__(self, on_lapse: Callable[[int], None], on_stall: Callable[[int], None]) -> None:
        """Each is told the last time before the loss, ahead of whatever asked for the time."""
        self._on_lapse = on_lapse
        self._on_stall = on_stall
        self._origin_ns = time.perf_counter_ns()
        self._beat_ms = 0.0
        self._awake_ms = 0.0
        """The last heartbeat, or the end of the last loss that was reported."""
        self._wall_offset_ms = time.time() * 1000

    def read(self) -> float:
        now_ms = (time.perf_counter_ns() - self._origin_ns) / 1e6
        wall_offset_ms = time.time() * 1000 - now_ms
        awake_ms, jump_ms = self._awake_ms, abs(wall_offset_ms - self._wall_offset_ms)
        self._wall_offset_ms = wall_offset_ms
        if now_ms - self._beat_ms > STALL_MS or jump_ms > STALL_MS:
            self._beat_ms = self._awake_ms = now_ms
            self._on_stall(int(awake_ms))
        elif now_ms - awake_ms > LAPSE_MS:
            self._awake_ms = now_ms
            self._on_lapse(int(awake_ms))
        return now_ms

    def beat(self) -> None:
        self._beat_ms = self._awake_ms = self.read()

    async def keep_beating(self) -> None:
        while True:
            self.beat()
            await asyncio.sleep(_HEARTBEAT_S)
