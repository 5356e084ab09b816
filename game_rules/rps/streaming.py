"""When a throw needs every frame of a camera's at once, and when a few will do, and can wait."""

from game_rules.game import CameraOrder, Span
from game_rules.rps.schedule import Schedule
from game_rules.throws.classic import WINDOW_MS

_GLIMPSE_MS = 235
"""All that our predictor looks at, even when the newest frame is a little old."""
_URGENT_MS = 135
"""The newest frame to arrive will be from this close to the cutoff, on all but the worst Wi-Fi."""


def against_machine(schedule: Schedule, *, classic: bool) -> CameraOrder:
    cutoff_ms = schedule.cutoff_ms
    spans = [
        Span(from_ms=schedule.start_ms, gap_ms=220, gather_ms=800),
        Span(from_ms=cutoff_ms - WINDOW_MS, gap_ms=0 if classic else 90, gather_ms=800),
        Span(from_ms=cutoff_ms - _GLIMPSE_MS, gather_ms=100),
        Span(from_ms=cutoff_ms - _URGENT_MS),
        Span(from_ms=cutoff_ms, gap_ms=55, gather_ms=250),
        Span(from_ms=schedule.reveal_ms, gap_ms=120, gather_ms=120),
    ]
    return CameraOrder(world=classic, spans=spans)


def in_a_duel(schedule: Schedule) -> CameraOrder:
    """Nothing is predicted, but a move has to be seen to come on time."""
    spans = [
        Span(from_ms=schedule.start_ms, gap_ms=220),
        Span(from_ms=schedule.reveal_ms, gap_ms=55),
    ]
    return CameraOrder(spans=spans)
