"""Counts one lane's fingers, once the hand that was raised to be called up has gone down."""

from game_rules.hands.counter import LONGEST_GAP_MS, OPEN_HAND_HOLD_MS, Counting, FingerCounter
from game_rules.protocol.frames import Sighting

LANE_HOLD_MS = OPEN_HAND_HOLD_MS
"""Long, since there is one try, and the same for every count, so that its ring gives none away."""
DOWN_MS = 1_000
"""A far hand that is missing for less than this may only have been lost by the tracker."""


class LaneCounter:
    def __init__(self, up_to: int) -> None:
        self._counter = FingerCounter(up_to, LANE_HOLD_MS)
        self._was_lowered = False
        self._down_since_ms: float | None = None
        self._seen_ms = 0.0

    @property
    def hold(self) -> Counting:
        """What the class may see, which leaves out the count."""
        if not (self._was_lowered and (own := self._counter.signal.snapshot())):
            return Counting(state="spent")
        return Counting(state=own.state, hold_ms=own.hold_ms, since_ms=own.since_ms)

    def wait_for_drop(self, sighting: Sighting) -> None:
        """Takes a frame in which no hand can be an answer."""
        now_ms = sighting.captured_ms
        if sighting.readings:
            self._down_since_ms, self._was_lowered = None, False
        elif self._down_since_ms is None or abs(now_ms - self._seen_ms) > LONGEST_GAP_MS:
            self._down_since_ms = now_ms
        elif now_ms - self._down_since_ms >= DOWN_MS:
            self._was_lowered = True
        self._seen_ms = now_ms

    def follow(self, sighting: Sighting) -> int | None:
        """The count, at the moment that it has been held for long enough."""
        if self._was_lowered:
            return self._counter.follow(sighting)
        self.wait_for_drop(sighting)
        return None
