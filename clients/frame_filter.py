"""Picks out the camera frames that the server wants."""

import numpy as np

from game_rules.protocol.camera_order import CameraOrder
from game_rules.protocol.frames import HandsFrame


class FrameFilter:
    def __init__(self) -> None:
        self._origin_ms = 0.0
        self._last: HandsFrame | None = None

    def passes(self, frame: HandsFrame, order: CameraOrder, origin_ms: float) -> bool:
        """Whether to send this frame. `origin_ms` is the round's."""
        last = self._last if origin_ms == self._origin_ms else None
        begun = [span for span in order.spans if span.from_ms <= frame.captured_ms - origin_ms]
        if order.spans and not begun:
            return False
        gap_ms = begun[-1].gap_ms if begun else 0
        # A clock that has been set back must not silence a camera.
        is_early = last and 0 <= frame.captured_ms - last.captured_ms < gap_ms
        if last and is_early and _is_still(last, frame, order.stir):
            return False
        self._origin_ms, self._last = origin_ms, frame
        return True


def _is_still(last: HandsFrame, frame: HandsFrame, most_widths: float | None) -> bool:
    if most_widths is None:
        return True
    if len(frame.landmarks) != len(last.landmarks):
        return False
    steps = (frame.hands() - last.hands())[..., :2].reshape(-1, 2)  # Depth is a rough guess.
    return float(np.square(steps).sum()) <= len(steps) * most_widths**2
