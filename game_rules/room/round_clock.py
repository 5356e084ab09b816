"""A round's own time, which stands still in a pause and while a page is waited for."""

from dataclasses import dataclass


@dataclass(slots=True)
class RoundClock:
    origin_ms: int
    """The server's time at which this clock read 0, moved later by each pause."""
    stopped_at_ms: int | None = None
    waiting_since_ms: int | None = None
    """On the server's clock, if it is stopped for a page. A pause takes over from such a wait."""

    def read(self, now: int) -> int:
        return now - self.origin_ms if self.stopped_at_ms is None else self.stopped_at_ms

    def stop(self, now: int) -> None:
        self.stopped_at_ms, self.waiting_since_ms = self.read(now), None

    def wait_at(self, at_ms: int, now: int) -> None:
        self.stopped_at_ms, self.waiting_since_ms = at_ms, now

    def run(self, now: int) -> None:
        self.origin_ms = now - self.read(now)
        self.stopped_at_ms = self.waiting_since_ms = None
