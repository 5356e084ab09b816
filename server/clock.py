"""The server's time, and the noticing of time that it lost."""

import time
from collections.abc import Callable

from server.limits import STALL_MS


class Clock:
    """Milliseconds since start-up. It must be read more often than every `STALL_MS`.

    The performance counter stands still while some laptops sleep, so a sleep shows only as the
    wall clock running ahead of it. A wall clock that someone has set looks the same.
    """

    def __init__(self, on_stall: Callable[[int], None]) -> None:
        self._on_stall = on_stall
        self._origin_ns = time.perf_counter_ns()
        self._last_ms = 0.0
        self._wall_offset_ms = time.time() * 1000

    def read(self) -> float:
        """Reports a stall, with the last time before it, ahead of whatever asked for the time."""
        now_ms = (time.perf_counter_ns() - self._origin_ns) / 1e6
        wall_offset_ms = time.time() * 1000 - now_ms
        before_ms, jump_ms = self._last_ms, abs(wall_offset_ms - self._wall_offset_ms)
        self._last_ms, self._wall_offset_ms = now_ms, wall_offset_ms
        if now_ms - before_ms > STALL_MS or jump_ms > STALL_MS:
            self._on_stall(int(before_ms))
        return now_ms
