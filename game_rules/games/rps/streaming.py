"""When a throw needs every frame of a camera's, and when a few will do."""

from game_rules.games.rps.schedule import Schedule
from game_rules.hands.search import everywhere
from game_rules.protocol.camera_order import CameraOrder, Span
from game_rules.throws.classic import WINDOW_MS

_OUR_WINDOW_MS = 235
"""All that our predictor looks at, even when the newest frame is a little old."""
_THROW = CameraOrder(throwing=True, resting_gap_ms=0, search=everywhere(lanes=1, gap_ms=1_000))
"""Any hand in view may begin to throw, and a search would hold up the frame that it is made in."""
AT_FRONT = _THROW
"""Every frame: a laptop that tracks lanes has few to spare, and they cross no network."""


def against_machine(schedule: Schedule, *, classic: bool) -> CameraOrder:
    cutoff_ms, reveal_ms = schedule.cutoff_ms, schedule.reveal_ms
    spans = [
        Span(from_ms=schedule.start_ms, gap_ms=220),
        Span(from_ms=cutoff_ms - WINDOW_MS, gap_ms=90),
        Span(from_ms=cutoff_ms - (WINDOW_MS if classic else _OUR_WINDOW_MS)),
        Span(from_ms=cutoff_ms, gap_ms=55),
        Span(from_ms=reveal_ms, gap_ms=120),
    ]
    return _THROW.model_copy(update={"world": classic, "spans": spans})


def in_a_duel(schedule: Schedule) -> CameraOrder:
    """Nothing is predicted, but a move has to be seen to come on time."""
    spans = [
        Span(from_ms=schedule.start_ms, gap_ms=220),
        Span(from_ms=schedule.reveal_ms, gap_ms=55),
    ]
    return _THROW.model_copy(update={"spans": spans})
