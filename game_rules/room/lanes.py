"""A round at the front of the class, where each pupil has a lane of the teacher's camera."""

from collections.abc import Sequence

from game_rules.protocol.camera_order import CameraOrder
from game_rules.protocol.frames import Sighting
from game_rules.round import Entrant, Round, Viewer

READY_AFTER_MS = 1_500
"""The round begins once a hand has been up in every lane for this long."""
BLINK_MS = 1_000
"""A lane that is searched only now and then can lose its hand for a moment."""

_CALLING_UP = CameraOrder(fps=15)


class Lanes:
    def __init__(self, entrants: Sequence[Entrant]) -> None:
        self.players = [Viewer("player", each.seat, each.team) for each in entrants]
        """From the wall's left."""
        self.hands_up: dict[Viewer, int | None] = {}
        """While they are being called up: those with a hand up, and its count of fingers."""
        self._up_ms: dict[Viewer, tuple[float, float]] = {}

    def player_in(self, lane: int) -> Viewer | None:
        """Lanes are counted from the picture's left, and the wall is a mirror."""
        return self.players[-1 - lane] if lane < len(self.players) else None

    def camera_order(self, live: Round, *, calling_up: bool) -> CameraOrder | None:
        orders = [_CALLING_UP] if calling_up else map(live.camera_order, self.players)
        order = next(filter(None, orders), None)
        return order.in_lanes(len(self.players)) if order and self.players else None

    def all_ready_after(self, sighting: Sighting) -> bool:
        now_ms = sighting.captured_ms
        if player := self.player_in(sighting.lane):
            since_ms, seen_ms = self._up_ms.get(player, (now_ms, now_ms))
            if sighting.readings:
                self._up_ms[player] = since_ms, now_ms
                self.hands_up[player] = sighting.readings[0].count
            elif now_ms - seen_ms > BLINK_MS:
                del self._up_ms[player], self.hands_up[player]
        held_ms = [seen_ms - since_ms for since_ms, seen_ms in self._up_ms.values()]
        return len(held_ms) == len(self.players) and min(held_ms) >= READY_AFTER_MS
