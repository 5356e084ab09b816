"""Planning a round can wait a moment, and a doze can be cut short. A room's cutoff cannot."""

import math
from collections.abc import Hashable

PLANNING_MS = 10
MOST_WAIT_MS = 100
LISTENING_MS = 5
"""The sockets are watched for this long before a deadline, so that all that is in time counts."""


class RightOfWay:
    def __init__(self) -> None:
        self._deadlines: dict[Hashable, int] = {}

    def expect(self, room: Hashable, due_ms: int | None) -> None:
        """The next deadline of a round in play."""
        if due_ms is None:
            self._deadlines.pop(room, None)
        else:
            self._deadlines[room] = due_ms

    def clear_for_ms(self, now_ms: float) -> float:
        """How long the server may leave its sockets unread."""
        return max(min(self._deadlines.values(), default=math.inf) - LISTENING_MS - now_ms, 0)

    def must_wait(self, planning_due_ms: int, now_ms: float) -> bool:
        return now_ms < planning_due_ms + MOST_WAIT_MS and self.clear_for_ms(now_ms) < PLANNING_MS
