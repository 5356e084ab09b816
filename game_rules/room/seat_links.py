"""How each page's link is doing, judged by how soon it echoes the room's pulse.

A page sends everything in order, so an echo proves that all it did before that pulse has arrived.
"""

from collections import deque
from dataclasses import dataclass, field
from statistics import median_low

from game_rules.model import SeatId
from game_rules.protocol import PULSE_EVERY_MS

OVERDUE_MS = 400
"""An echo that is this much later than the link's quickest has been caught in a stall."""
SLOW_TRIP_MS = 400
POOR_AFTER_STALL_MS = 60_000
_TRIPS_KEPT = 9
_ASKS_KEPT = 32
"""Those of a longer time than any stall is waited for."""


@dataclass(slots=True)
class SeatLink:
    welcomed_ms: int
    """Its latest socket ignored the pulses up to here, and echoes the welcome in their place."""
    owed_ms: int | None = None
    """When the oldest pulse that it has yet to echo was sent."""
    stalled_since_ms: int | None = None
    """No later than the stall began."""
    caught_up_ms: int | None = None
    troubled_ms: int | None = None
    """When it was last stalled with a socket open, which a mere reload never is."""
    is_open: bool = True
    trips_ms: deque[int] = field(default_factory=lambda: deque(maxlen=_TRIPS_KEPT))
    timed_ms: int | None = None
    """When the latest of those trips ended."""

    def check(self, now: int) -> None:
        if self.owed_ms is not None and self.stalled_since_ms is None and self._is_overdue(now):
            self.stalled_since_ms = self.owed_ms - PULSE_EVERY_MS
        if self.is_open and self.stalled_since_ms is not None:
            self.troubled_ms = now

    def echo(self, asked_ms: int, next_asked_ms: int | None, now: int) -> None:
        self.check(now)
        # The echoes that a stall lets go together count once, so only lasting delay becomes usual.
        if self.timed_ms is None or now - self.timed_ms >= PULSE_EVERY_MS // 2:
            self.trips_ms.append(now - asked_ms)
            self.timed_ms = now
        self.owed_ms = next_asked_ms
        # Each stall is logged, so one who keeps reconnecting is kept to one in a pulse.
        is_too_soon = self.caught_up_ms is not None and now - self.caught_up_ms < PULSE_EVERY_MS
        if self.stalled_since_ms is not None and not (self._is_overdue(now) or is_too_soon):
            self.stalled_since_ms, self.caught_up_ms = None, now

    def is_poor(self, now: int) -> bool:
        lately = self.troubled_ms is not None and now - self.troubled_ms < POOR_AFTER_STALL_MS
        slow = median_low(self.trips_ms or [0]) > SLOW_TRIP_MS
        return self.stalled_since_ms is not None or lately or slow

    def _is_overdue(self, now: int) -> bool:
        is_known = len(self.trips_ms) == _TRIPS_KEPT
        usual_ms = min(self.trips_ms if is_known else [*self.trips_ms, SLOW_TRIP_MS])
        return not self.is_open or (
            self.owed_ms is not None and now - self.owed_ms > usual_ms + OVERDUE_MS
        )


class SeatLinks:
    """Only of pages that echo. Any other client is taken to be up to date."""

    def __init__(self) -> None:
        self._links: dict[SeatId, SeatLink] = {}
        self._asks_ms = deque([0], maxlen=_ASKS_KEPT)
        self._question_ms: int | None = None
        self.poor: set[SeatId] = set()

    @property
    def asked_ms(self) -> int:
        """When pages were last asked for an echo."""
        return self._asks_ms[-1]

    def open(self, seat: SeatId, now: int, *, resumes: bool) -> None:
        """A page that `resumes` may have moves to send again, and is behind until it echoes."""
        link = self._links.get(seat)
        if link and resumes:
            self.close(seat, now)
            link.welcomed_ms, link.is_open = now, True
        else:
            self._links[seat] = SeatLink(now, troubled_ms=link.troubled_ms if link else None)

    def note_welcome(self, seat: SeatId) -> None:
        """It is sent only once the seat is on disk, and so may follow a pulse."""
        if link := self._links.get(seat):
            link.welcomed_ms = max(link.welcomed_ms, self.asked_ms)

    def close(self, seat: SeatId, now: int) -> None:
        if link := self._links.get(seat):
            link.is_open = False
            link.owed_ms = now if link.owed_ms is None else link.owed_ms
            link.check(now)

    def forget(self, seat: SeatId) -> None:
        self._links.pop(seat, None)

    def ask(self, now: int) -> None:
        self._question_ms = now
        self._asks_ms.append(now)
        for link in self._links.values():
            link.owed_ms = now if link.owed_ms is None else link.owed_ms

    def take_question(self) -> int | None:
        question_ms, self._question_ms = self._question_ms, None
        return question_ms

    def echo(self, seat: SeatId, asked_ms: int | None, now: int) -> None:
        """With no `asked_ms`, it answers the welcome."""
        if link := self._links.get(seat):
            answered_ms = min(max(asked_ms or 0, link.welcomed_ms), now)
            link.echo(answered_ms, self._ask_after(answered_ms), now)

    def stalled_since_ms(self, seat: SeatId, now: int) -> int | None:
        if not (link := self._links.get(seat)):
            return None
        link.check(now)
        return link.stalled_since_ms

    def owed_ms(self, seat: SeatId) -> int | None:
        return link.owed_ms if (link := self._links.get(seat)) else None

    def find_poor(self, now: int) -> bool:
        """Says whether `poor` has changed."""
        before, self.poor = self.poor, {s for s, link in self._links.items() if link.is_poor(now)}
        return self.poor != before

    def _ask_after(self, at_ms: int) -> int | None:
        """A deadline asks between two pulses, so the next is not always a pulse later."""
        if at_ms >= self.asked_ms:
            return None
        return next(ask_ms for ask_ms in self._asks_ms if ask_ms > at_ms)
