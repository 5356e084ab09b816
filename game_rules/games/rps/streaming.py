"""When a throw needs every frame of a camera's, and when a few will do.

Frames are gathered only where a later one follows in good time. With up to 170 ms from camera to
server, that changes neither a prediction nor a move; with more, any guess is near chance anyway.
"""

from game_rules.games.rps.schedule import Schedule
from game_rules.protocol.camera_order import CameraOrder, Span
from game_rules.throws.classic import WINDOW_MS

_GLIMPSE_MS = 235
"""All that our predictor looks at, even when the newest frame is a little old."""
_HOLD_GAP_MS = 120


def against_machine(schedule: Schedule, *, classic: bool) -> CameraOrder:
    cutoff_ms, reveal_ms = schedule.cutoff_ms, schedule.reveal_ms
    spans = [
        Span(from_ms=schedule.start_ms, gap_ms=220, gather=True),
        Span(from_ms=cutoff_ms - WINDOW_MS, gap_ms=90, gather=True),
        Span(from_ms=cutoff_ms - (WINDOW_MS if classic else _GLIMPSE_MS)),
        Span(from_ms=cutoff_ms, gap_ms=55, gather=True),
        Span(from_ms=reveal_ms, gap_ms=_HOLD_GAP_MS, gather=True),
        Span(from_ms=reveal_ms + _HOLD_GAP_MS, gap_ms=_HOLD_GAP_MS),
    ]
    return CameraOrder(world=classic, spans=spans)


def in_a_duel(schedule: Schedule) -> CameraOrder:
    """Nothing is predicted, but a move has to be seen to come on time."""
    spans = [
        Span(from_ms=schedule.start_ms, gap_ms=220),
        Span(from_ms=schedule.reveal_ms, gap_ms=55),
    ]
    return CameraOrder(spans=spans)
