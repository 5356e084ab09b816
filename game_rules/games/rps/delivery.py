"""How much of one seat's throw has reached the server, and whether more is on its way.

A device sends in order, so each frame shows that all the earlier ones are in, as `AllSent` does.
Frames are not replayed, so no outcome may rest on this except through the umpire's calls.
"""

from game_rules.games.rps.actions import AllSent
from game_rules.games.rps.schedule import Schedule

WAIT_AFTER_HOLD_MS = 3_500
"""How long after HOLD a throw waits for a stalled link: three seconds, and time to catch up."""
_LAST_FRAME_MS = 150
"""A frame from this near the end of HOLD is as good as the last."""


class Delivery:
    def __init__(self, schedule: Schedule, *, connected: bool) -> None:
        self.frozen_ms: int | None = None
        """When all from before the cutoff was known to be in, if that was within the wait."""
        self.tapped = False
        """The device is holding a tap that was made before the cutoff."""
        self._schedule = schedule
        self._said: set[str] = set()
        self._heard_until_ms: float | None = None
        self._was_here = connected
        self._down_ms = None if connected else 0
        self._back_ms: int | None = None
        self._was_held_up = False

    @property
    def waited_ms(self) -> int:
        """The machine sees nothing that arrives this long after the cutoff, or later."""
        if self.frozen_ms is None:
            return self._schedule.wait_ms
        return max(0, self.frozen_ms + 1 - self._schedule.cutoff_ms)

    @property
    def stalled(self) -> bool:
        """At the close: whether the link failed while the throw was being made."""
        is_down = self._was_here and self._down_ms is not None
        return self._was_held_up or is_down or self._is_unfinished

    def is_awaited(self, now: int) -> bool:
        """After HOLD: whether a move that was made in time may still arrive."""
        if now >= self._schedule.end_ms + WAIT_AFTER_HOLD_MS:
            return False
        if self._heard_until_ms is not None:
            return self._is_unfinished
        if self._down_ms is not None:  # One that has been down all round would hold up every throw.
            return self._down_ms > 0
        return self._back_ms is not None and now < self._back_ms + self._schedule.wait_ms

    def note_frame(self, captured_ms: float, now: int) -> None:
        self._hear_until(captured_ms)
        self._was_held_up |= now - captured_ms > self._schedule.wait_ms
        if captured_ms >= self._schedule.cutoff_ms:
            self._freeze(now)

    def take_all_sent(self, said: AllSent, now: int) -> bool:
        """False for one that has been said already."""
        if said.until in self._said:
            return False
        self._said.add(said.until)
        if said.until == "cutoff":
            self._was_held_up |= now - self._schedule.cutoff_ms > self._schedule.wait_ms
        self._hear_until(self._schedule.end_ms if said.until == "end" else self._schedule.cutoff_ms)
        self.tapped |= said.tapped and self.frozen_ms is None
        self._freeze(now)
        return True

    def note_tap(self, now: int) -> None:
        self._hear_until(self._schedule.end_ms)
        self._was_held_up |= now > self._schedule.end_ms
        self._freeze(now)

    def note_link(self, down_since_ms: int | None, now: int) -> None:
        if down_since_ms is None and self._down_ms is not None:
            self._was_here, self._back_ms = True, now
            self._was_held_up |= now > self._schedule.start_ms
        self._down_ms = down_since_ms

    @property
    def _is_unfinished(self) -> bool:
        heard_ms = self._heard_until_ms
        return heard_ms is not None and heard_ms < self._schedule.end_ms - _LAST_FRAME_MS

    def _hear_until(self, at_ms: float) -> None:
        self._heard_until_ms = max(at_ms, self._heard_until_ms or 0)

    def _freeze(self, now: int) -> None:
        if self.frozen_ms is None and now < self._schedule.cutoff_ms + self._schedule.wait_ms:
            self.frozen_ms = now
