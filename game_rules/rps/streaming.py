"""When a throw needs every frame of a camera's, and when a few will do."""

from game_rules.game import CameraOrder
from game_rules.rps.schedule import Schedule
from game_rules.throws.classic import WINDOW_MS

_EVERY_FRAME = 0
_GLIMPSE_MS = 235
"""All that our predictor looks at, even when the newest frame is a little old."""


def against_machine(schedule: Schedule, *, classic: bool) -> CameraOrder:
    watched_ms = WINDOW_MS if classic else _GLIMPSE_MS
    spans = [
        (schedule.start_ms, 220),
        (schedule.cutoff_ms - WINDOW_MS, 90),
        (schedule.cutoff_ms - watched_ms, _EVERY_FRAME),
        (schedule.cutoff_ms, 55),
        (schedule.reveal_ms, 120),
    ]
    return CameraOrder(world=classic, spans=spans)


def in_a_duel(schedule: Schedule) -> CameraOrder:
    """Nothing is predicted, but a move has to be seen to come on time."""
    return CameraOrder(spans=[(schedule.start_ms, 220), (schedule.reveal_ms, 55)])
