"""Holds a round's clock in its last millisecond, until all that was done in time has arrived.

The round sees only inputs that came just before its deadline. So no rule has to undo anything, and
nobody is shown an answer while another pupil's can still be taken.
"""

from collections.abc import Iterable

from game_rules.attendance import LONGEST_STALL_MS
from game_rules.model import SeatId
from game_rules.room.round_clock import RoundClock
from game_rules.room.seat_links import SeatLinks


class ClosingWait:
    def __init__(self, clock: RoundClock, links: SeatLinks) -> None:
        self._clock = clock
        self._links = links
        self._give_up_ms: dict[SeatId, int] = {}

    @property
    def is_on(self) -> bool:
        return self._clock.waiting_since_ms is not None

    @property
    def deadline(self) -> int:
        """While it is on: when it next gives up on a page, on the server's clock."""
        return min(self._give_up_ms.values())

    def is_for(self, seat: SeatId) -> bool:
        return seat in self._give_up_ms

    def is_worth_it(self, stalled: Iterable[SeatId], now: int) -> bool:
        return bool(self._unheard(stalled, now, now))

    def follow(self, closing_ms: int | None, awaited: Iterable[SeatId], now: int) -> bool:
        """Begins or ends the wait if that is due. True if it ended, which moves the clock's 0."""
        clock = self._clock
        if (asked_ms := clock.waiting_since_ms) is not None:
            still_closing = closing_ms == clock.read(now) + 1
            self._give_up_ms = self._unheard(awaited if still_closing else (), asked_ms, now)
            if self._give_up_ms:
                return False
            if still_closing:
                clock.stopped_at_ms = closing_ms
            clock.run(now)
            return True
        if closing_ms is not None and clock.read(now) >= closing_ms:
            self._links.ask(now)
            self._give_up_ms = self._unheard(awaited, now, now)
            if self._give_up_ms:
                clock.wait_at(closing_ms - 1, now)
        return False

    def _unheard(self, seats: Iterable[SeatId], asked_ms: int, now: int) -> dict[SeatId, int]:
        owed = {seat: self._links.owed_ms(seat) for seat in seats}
        return {
            seat: owed_ms + LONGEST_STALL_MS
            for seat, owed_ms in owed.items()
            if owed_ms is not None and now - LONGEST_STALL_MS < owed_ms <= asked_ms
        }
