"""Sends only the camera frames that the server wants, and together where they can wait."""

import math

import numpy as np

from game_rules.game import SLOW_CAMERA_MS, CameraOrder, Span
from game_rules.protocol.frames import HandsFrame

_EVERY_FRAME = Span(from_ms=0)


class Sieve:
    def __init__(self) -> None:
        self._wanted = HandsFrame(1, 1, -math.inf, b"")
        self._held: list[HandsFrame] = []
        self._seen_ms = -math.inf

    def sift(self, frame: HandsFrame, order: CameraOrder, origin_ms: float) -> bytes:
        """The message to send now, if there is one. `origin_ms` is the round's."""
        now_ms = frame.captured_ms
        is_brisk, self._seen_ms = _within(now_ms - self._seen_ms, SLOW_CAMERA_MS), now_ms
        begun = [span for span in order.spans if span.from_ms <= now_ms - origin_ms]
        if order.spans and not begun:
            self._held = []  # Left over from the last round.
            return b""
        span = begun[-1] if begun else _EVERY_FRAME
        if _within(now_ms - self._wanted.captured_ms, span.gap_ms) and self._is_still(frame, order):
            return b""
        self._wanted = frame
        self._held.append(frame)
        if is_brisk and _within(now_ms - self._held[0].captured_ms, span.gather_ms):
            return b""
        held, self._held = self._held, []
        return b"".join(each.encode() for each in held)

    def _is_still(self, frame: HandsFrame, order: CameraOrder) -> bool:
        if order.stir is None:
            return True
        if len(frame.landmarks) != len(self._wanted.landmarks):
            return False
        moved = np.abs(frame.hands() - self._wanted.hands())[..., :2]  # Depth is a rough guess.
        return bool((moved <= order.stir).all())


def _within(elapsed_ms: float, most_ms: int) -> bool:
    """Not if the clock has been set back, which must not silence a camera."""
    return 0 <= elapsed_ms < most_ms
