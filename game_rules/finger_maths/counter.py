"""Turns a stream of hands into a count that was meant."""

from collections.abc import Sequence

from game_rules.finger_maths.views import Counting
from game_rules.hands.reading import Reading
from game_rules.protocol.camera_order import CameraOrder
from game_rules.protocol.frames import Sighting
from game_rules.signal import Signal

HOLD_MS = 700
BLINK_MS = 200
"""A tracker that loses the hand for less than this has not seen it drop."""
LEFT_OVER_MS = 500
"""A hand seen this soon into a problem was up before it."""
LONGEST_GAP_MS = 1_500
"""Past this, nobody knows what the hand did between two frames."""

BOTH_HANDS = CameraOrder(fps=15, hands=2)


class FingerCounter:
    def __init__(self) -> None:
        self.signal = Signal(Counting(state="no_hand"))
        self._shown = Counting(state="no_hand")
        self._since_ms = 0.0
        self._seen_ms = 0.0
        self._blink_began_ms: float | None = None
        self._spent: int | None = None
        self._distrusting = False
        self._trusted_from_ms = 0.0

    def distrust_next(self) -> None:
        """Whatever the next frames show is left over from the last problem."""
        self._distrusting = True

    def follow(self, sighting: Sighting) -> int | None:
        """The count, at the moment that it has been held for long enough."""
        now_ms = sighting.captured_ms
        if self._distrusting:
            self._distrusting, self._trusted_from_ms = False, now_ms + LEFT_OVER_MS
        if abs(now_ms - self._seen_ms) > LONGEST_GAP_MS:
            self._since_ms = now_ms
        self._seen_ms = now_ms

        seen = _counted(sighting.readings)
        if self._is_blink(seen, now_ms):
            return None
        if seen != self._shown:
            self._shown, self._since_ms = seen, now_ms
        count, held_ms = seen.count, now_ms - self._since_ms
        if count is not None and now_ms < self._trusted_from_ms:
            self._spent = count
        elif count != self._spent and (seen.state == "no_hand" or held_ms >= BLINK_MS):
            self._spent = None

        locks = count is not None and count != self._spent and held_ms >= HOLD_MS
        if locks:
            self._spent = count
        is_spent = count is not None and count == self._spent
        self.signal.set(Counting(state="spent", count=count) if is_spent else seen)
        return count if locks else None

    def _is_blink(self, seen: Counting, now_ms: float) -> bool:
        if seen.count is not None:
            self._blink_began_ms = None
            return False
        if self._blink_began_ms is None:
            self._blink_began_ms = now_ms
        return now_ms - self._blink_began_ms < BLINK_MS


def _counted(readings: Sequence[Reading]) -> Counting:
    counts = [reading.count for reading in readings]
    if not counts:
        return Counting(state="no_hand")
    if None in counts:
        return Counting(state="unsure")
    return Counting(state="holding", count=sum(filter(None, counts)))
