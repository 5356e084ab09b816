"""Chooses, from the hands in front of one pupil's place, those that the pupil means.

One hand leads: the highest that is raised and near. It keeps the lead from frame to frame until
another is plainly better. Where a game takes two, an upright hand beside it counts as well.
Distances are in palms, so that the rules hold at any distance from the camera.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from game_rules.hands.palm import HANGING, UPRIGHT, Palm
from game_rules.protocol.camera_order import CameraOrder
from game_rules.protocol.hands_chosen import Advice

DOUBLED_PALMS = 0.55
"""Two real hands are further apart than this, even when they touch."""
LONGEST_STEP_PALMS = 3
MOVE_PALMS = 0.5
MOVING_MS = 1_500
"""How long a hand is taken to be in use after it has moved."""
BLINK_MS = 400
"""A leading hand that is lost for less than this does not hand over to one that was passed over."""

BEHIND_RAISED, BEHIND_RESTING = 0.66, 0.45
"""A hand under this share of another's size is a classmate's. A desk may be near the camera."""
BEHIND_REMEMBERED = 0.5
LEARN_SIZE_MS, REMEMBER_SIZE_MS = 500, 5_000
SMALLEST_PALM_PX = 20

TAKE_OVER_PALMS = 2
SIDEWAYS_COSTS_PALMS = 3
STILL_THROW_COSTS_PALMS = 10
UNEVEN_PALMS = 3.5
"""How far apart in height two counting hands can be. The more one leans, the less is allowed."""
UNEVEN_LEANING_PALMS = 1
WIDEST_PALMS = 10


@dataclass(slots=True, eq=False)
class _Track:
    """One hand, from frame to frame."""

    palm: Palm
    rested_at: complex
    seen_ms: float
    moved_ms: float = -math.inf
    is_moving: bool = False
    moved_up: bool = False

    def move_to(self, palm: Palm, now_ms: float) -> None:
        self.palm, self.seen_ms = palm, now_ms
        if abs(palm.centre - self.rested_at) > MOVE_PALMS * palm.size_px:
            self.moved_up = palm.centre.imag < self.rested_at.imag
            self.rested_at, self.moved_ms = palm.centre, now_ms
        self.is_moving = abs(now_ms - self.moved_ms) < MOVING_MS


class HandChoice:
    def __init__(self) -> None:
        self.advice: Advice | None = "no_hand"
        self.led_since_ms = 0.0
        self._tracks: list[_Track] = []
        self._lead: _Track | None = None
        self._partner: _Track | None = None
        self._known_size_px, self._known_ms = 0.0, -math.inf

    def choose(self, palms: Sequence[Palm], order: CameraOrder, now_ms: float) -> list[Palm]:
        """Those that count, with the leading one first."""
        earlier = self._tracks
        tracks = self._tracks = self._follow(palms, now_ms)
        offered = [each for each in tracks if self._is_offered(each, order)]
        least_px = self._least_size_px(now_ms)
        near = [each for each in offered if each.palm.size_px >= least_px]

        if (held := self._lead) and held not in tracks and abs(now_ms - held.seen_ms) < BLINK_MS:
            tracks.append(held)
            near = [each for each in near if each not in earlier or each is self._partner]
        elif not near:
            self._lead = None
        if not near:
            self.advice = "come_closer" if offered else "hands_up" if palms else "no_hand"
            return []

        lead = self._choose_lead(near, order, now_ms)
        self.advice = "come_closer" if lead.palm.size_px < SMALLEST_PALM_PX else None
        self._partner = self._choose_partner(lead, near) if order.hands > 1 else None
        return [lead.palm, self._partner.palm] if self._partner else [lead.palm]

    def _follow(self, palms: Sequence[Palm], now_ms: float) -> list[_Track]:
        """A track for each hand that is not another's double. The nearest pairs match first."""
        steps = [(palm.palms_from(old.palm), palm, old) for palm in palms for old in self._tracks]
        steps.sort(key=lambda each: each[0])
        matches: dict[int, _Track] = {}
        for step, palm, old in steps:
            if step < LONGEST_STEP_PALMS and old not in matches.values():
                matches.setdefault(palm.index, old)

        tracks: list[_Track] = []
        for palm in sorted(palms, key=lambda each: each.index not in matches):
            if not any(palm.palms_from(each.palm) < DOUBLED_PALMS for each in tracks):
                tracks.append(matches.get(palm.index) or _Track(palm, palm.centre, now_ms))
                tracks[-1].move_to(palm, now_ms)
        return tracks

    def _is_offered(self, track: _Track, order: CameraOrder) -> bool:
        """A count is held up, but a hand that draws or throws goes wherever it has to."""
        if track.palm.is_raised or order.hands > 1:
            return track.palm.is_raised
        if track.palm.up > HANGING:
            return order.throwing or track.is_moving or track is self._lead
        return track.is_moving and (order.throwing or track is self._lead)

    def _least_size_px(self, now_ms: float) -> float:
        remembered = abs(now_ms - self._known_ms) < REMEMBER_SIZE_MS
        least_px = BEHIND_REMEMBERED * self._known_size_px if remembered else 0
        for track in self._tracks:
            share = BEHIND_RAISED if track.palm.is_raised else BEHIND_RESTING
            least_px = max(least_px, share * track.palm.size_px)
        return least_px

    def _choose_lead(self, near: list[_Track], order: CameraOrder, now_ms: float) -> _Track:
        held = self._lead if self._lead in near else None
        in_use = held and order.hands == 1 and held.is_moving and held.palm.up > HANGING
        if held and (in_use or len(near) == 1):
            lead = held
        else:
            palm_px = max(each.palm.size_px for each in near)
            lead = min(near, key=lambda each: _depth(each, palm_px, order, is_held=each is held))
        if lead is not self._lead:
            self._lead, self.led_since_ms = lead, now_ms
        if now_ms - self.led_since_ms >= LEARN_SIZE_MS:
            self._known_size_px, self._known_ms = lead.palm.size_px, now_ms
        return lead

    def _choose_partner(self, lead: _Track, near: list[_Track]) -> _Track | None:
        beside = [
            each
            for each in near
            if each is not lead and _is_beside(each, lead.palm, was_beside=each is self._partner)
        ]
        if self._partner in beside:
            return self._partner
        return max(beside, key=lambda each: each.palm.size_px, default=None)


def _depth(track: _Track, palm_px: float, order: CameraOrder, *, is_held: bool) -> float:
    """How far down the picture a hand is, in palms, with all that counts for and against it."""
    depth = track.palm.centre.imag / palm_px - TAKE_OVER_PALMS * is_held
    if order.throwing:
        return depth + STILL_THROW_COSTS_PALMS * (not track.is_moving or track.palm.up < HANGING)
    return depth + SIDEWAYS_COSTS_PALMS * (track.palm.up < UPRIGHT)


def _is_beside(track: _Track, lead: Palm, *, was_beside: bool) -> bool:
    """A hand on its way up is given the benefit of the doubt, so that a count waits for it."""
    other = track.palm
    up = 1 if track.is_moving and track.moved_up else other.up
    upright = (min(lead.up, up) - UPRIGHT) / (1 - UPRIGHT)
    allowed = UNEVEN_LEANING_PALMS + upright * (UNEVEN_PALMS - UNEVEN_LEANING_PALMS)
    apart = (lead.centre - other.centre) / max(lead.size_px, other.size_px)
    is_level = abs(apart.imag) < allowed + MOVE_PALMS * was_beside
    return upright > 0 and is_level and abs(apart.real) < WIDEST_PALMS
