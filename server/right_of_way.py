"""Planning a round can wait a moment. Another room's cutoff cannot."""

from collections.abc import Hashable

PLANNING_MS = 15
MOST_WAIT_MS = 100


class RightOfWay:
    def __init__(self) -> None:
        self._deadlines: dict[Hashable, int] = {}

    def expect(self, room: Hashable, due_ms: int | None) -> None:
        """The next deadline of a round in play."""
        if due_ms is None:
            self._deadlines.pop(room, None)
        else:
            self._deadlines[room] = due_ms

    def must_wait(self, planning_due_ms: int, now_ms: float) -> bool:
        return now_ms < planning_due_ms + MOST_WAIT_MS and any(
            due_ms < now_ms + PLANNING_MS for due_ms in self._deadlines.values()
        )
