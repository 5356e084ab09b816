"""Sends only the camera frames that the server wants, and together where they can wait."""

import math

import numpy as np

from game_rules.protocol.camera_order import MOST_GATHERED, SLOW_CAMERA_MS, CameraOrder, Span
from game_rules.protocol.frames import HandsFrame

_EVERY_FRAME = Span(from_ms=0)


class Sieve:
    def __init__(self) -> None:
        self._origin_ms = 0.0
        self._seen_ms = -math.inf
        self._wanted: HandsFrame | None = None
        self._held: list[HandsFrame] = []

    def sift(self, frame: HandsFrame, order: CameraOrder, origin_ms: float) -> bytes:
        """The message to send now, if there is one. `origin_ms` is the round's."""
        if origin_ms != self._origin_ms:  # Frames from before a pause would be filed wrongly.
            self._origin_ms, self._wanted, self._held = origin_ms, None, []
        now_ms, last = frame.captured_ms, self._wanted
        is_brisk, self._seen_ms = _within(now_ms - self._seen_ms, SLOW_CAMERA_MS), now_ms
        begun = [span for span in order.spans if span.from_ms <= now_ms - origin_ms]
        if order.spans and not begun:
            return b""
        span = begun[-1] if begun else _EVERY_FRAME
        if (
            last
            and _within(now_ms - last.captured_ms, span.gap_ms)
            and _is_still(last, frame, order.stir)
        ):
            return b""
        self._wanted = frame
        self._held.append(frame)
        if span.gather and is_brisk and len(self._held) < MOST_GATHERED:
            return b""
        held, self._held = self._held, []
        return b"".join(each.encode() for each in held)


def _is_still(last: HandsFrame, frame: HandsFrame, stir: float | None) -> bool:
    if stir is None:
        return True
    if len(frame.landmarks) != len(last.landmarks):
        return False
    steps = (frame.hands() - last.hands())[..., :2].reshape(-1, 2)  # Depth is a rough guess.
    return float(np.square(steps).sum()) <= len(steps) * stir**2


def _within(elapsed_ms: float, most_ms: int) -> bool:
    """Not if the clock has been set back, which must not silence a camera."""
    return 0 <= elapsed_ms < most_ms
