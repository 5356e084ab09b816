"""How much lateness a client's network can be blamed for, judged by WebSocket pings."""

from collections import deque
from statistics import median_low

from server import limits

_FIRST_TRIPS = 3
_TRIPS_KEPT = 7


class LinkDelay:
    """A client can slow its pongs but not hasten them, so the figure is capped."""

    __slots__ = ("_pinged_ms", "_trips_ms")

    def __init__(self) -> None:
        self._pinged_ms: float | None = None
        self._trips_ms: deque[float] = deque(maxlen=_TRIPS_KEPT)

    @property
    def ms(self) -> int:
        """The usual round trip. A client that has answered no ping gets no credit."""
        return round(min(median_low(self._trips_ms or [0]), limits.LINK_DELAY_MS))

    @property
    def wants_more(self) -> bool:
        return len(self._trips_ms) < _FIRST_TRIPS

    def note_ping(self, now_ms: float) -> None:
        self._pinged_ms = now_ms

    def note_pong(self, now_ms: float) -> None:
        if self._pinged_ms is not None:
            self._trips_ms.append(max(now_ms - self._pinged_ms, 0))
            self._pinged_ms = None
