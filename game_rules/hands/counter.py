"""Turns a stream of hands into a count that was meant."""

import math
from collections.abc import Sequence
from typing import Literal

import numpy as np

from game_rules.hands.landmarks import WRIST, Points
from game_rules.hands.reading import Reading
from game_rules.latest_message import LatestMessage
from game_rules.model import Model
from game_rules.protocol.camera_order import CameraOrder
from game_rules.protocol.frames import Sighting

HOLD_MS = 700
OPEN_HAND_HOLD_MS = 2_000
"""Where numbers go past five, an open hand may be only the first half of one."""
ONE_HAND = 5
RISE_IN_HANDS = 0.3
"""A second hand that comes up by this much of its own size is still on its way."""
BLINK_MS = 200
"""A tracker that loses the hand for less than this has not seen it drop."""
LEFT_OVER_MS = 500
"""A hand seen this soon into a problem was up before it."""
LONGEST_GAP_MS = 1_500
"""Past this, nobody knows what the hand did between two frames."""

BOTH_HANDS = CameraOrder(fps=15, hands=2, lite_from_px=40)


class Counting(Model):
    """The count that the server reads from this camera. Sent by itself, whenever it changes."""

    type: Literal["counting"] = "counting"
    state: Literal["no_hand", "unsure", "holding", "spent"]
    """A `spent` count has been used or is left over: the hand must drop or change first."""
    count: int | None = None
    hold_ms: int = 0
    """How long a count that is being held takes to lock."""
    since_ms: int = 0
    """When that hold began, which changes if it begins again."""


class FingerCounter:
    def __init__(self, up_to: int, hold_ms: int = HOLD_MS) -> None:
        self._hold_ms = hold_ms
        self._open_hand_hold_ms = OPEN_HAND_HOLD_MS if up_to > ONE_HAND else hold_ms
        self.signal = LatestMessage(Counting(state="no_hand"))
        self._shown = Counting(state="no_hand")
        self._since_ms = 0.0
        self._seen_ms = 0.0
        self._second_hand_y = math.inf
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
        is_blink = self._is_blink(seen, now_ms)
        if seen != self._shown and not is_blink:
            self._shown, self._since_ms, self._second_hand_y = seen, now_ms, math.inf
        if self._second_hand_rose(sighting.hands):
            self._since_ms = now_ms
        if is_blink:
            return None
        count, held_ms = seen.count, now_ms - self._since_ms
        if count is not None and now_ms < self._trusted_from_ms:
            self._spent = count
        elif count != self._spent and (seen.state == "no_hand" or held_ms >= BLINK_MS):
            self._spent = None

        is_open_hand = count == ONE_HAND and any(each.count == count for each in sighting.readings)
        hold_ms = self._open_hand_hold_ms if is_open_hand else self._hold_ms
        locks = count is not None and count != self._spent and held_ms >= hold_ms
        if locks:
            self._spent = count
        self.signal.set(self._counting(hold_ms))
        return count if locks else None

    def _counting(self, hold_ms: int) -> Counting:
        count = self._shown.count
        if count is None:
            return self._shown
        if count == self._spent:
            return Counting(state="spent", count=count)
        since_ms = round(self._since_ms)
        return Counting(state="holding", count=count, hold_ms=hold_ms, since_ms=since_ms)

    def _second_hand_rose(self, hands: Points) -> bool:
        """Only a new height counts, so a hand that bobs or flickers cannot stop a lock."""
        if len(hands) < 2:
            return False
        lower = hands[hands[:, WRIST, 1].argmax(), :, :2]
        size = np.ptp(lower, axis=0).max()
        if lower[WRIST, 1] > self._second_hand_y - RISE_IN_HANDS * size:
            return False
        self._second_hand_y = float(lower[WRIST, 1])
        return True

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
