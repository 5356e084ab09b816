"""Doodles for simulated artists, and the hand movements that draw them. None shows the prompt."""

import cmath
import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from clients.simulated.hand import FRAME_HEIGHT, posed
from game_rules.hands.landmarks import Points
from game_rules.ink.brush import board_position

type Stroke = Sequence[complex]
"""Corners on the canvas, as x + yj."""

_ONE_DOWN = np.array([0, 1, 0], dtype=np.float32)
_INK_STEP = 12
_AIR_STEP = 30
_SETTLING_FRAMES = 4
_PINCH = posed([False, False, True, True, True], pinch=True)
_POINT = posed([False, True, False, False, False])


def _arc(centre: complex, radius: float, start: float = 0, turns: float = 1) -> Stroke:
    return [centre + cmath.rect(radius, math.tau * (start + turns * n / 24)) for n in range(25)]


def _house() -> list[Stroke]:
    return [
        [250 + 280j, 250 + 500j, 550 + 500j, 550 + 280j],
        [210 + 290j, 400 + 110j, 590 + 290j, 210 + 290j],
        [365 + 500j, 365 + 390j, 435 + 390j, 435 + 500j],
    ]


def _sun() -> list[Stroke]:
    rays = (cmath.rect(1, math.tau * ray / 8) for ray in range(8))
    return [_arc(400 + 300j, 110), *([400 + 300j + ray * r for r in (150, 230)] for ray in rays)]


def _face() -> list[Stroke]:
    eyes = [_arc(x + 240j, 16) for x in (325, 475)]
    return [_arc(400 + 300j, 210), *eyes, _arc(400 + 310j, 120, start=0.07, turns=0.36)]


def _star() -> list[Stroke]:
    return [[400 + 320j + cmath.rect(240, math.tau * (0.75 + 0.4 * n)) for n in range(6)]]


DOODLES = (_house(), _sun(), _face(), _star())


def movements(doodle: Sequence[Stroke]) -> Iterator[tuple[complex, bool]]:
    """Where the hand is in each frame, and whether it is pinching."""
    position = doodle[0][0]
    for stroke in doodle:
        yield from ((point, False) for point in _steps(position, stroke[0], _AIR_STEP))
        yield from [(stroke[0], False)] * _SETTLING_FRAMES
        for start, end in pairwise(stroke):
            yield from ((point, True) for point in _steps(start, end, _INK_STEP))
        position = stroke[-1]
        yield from [(position, True)] * _SETTLING_FRAMES
    yield position, False


def hand_at(target: complex, *, pinching: bool) -> Points:
    """A hand, in square units, that puts the cursor on `target`."""
    hand = _PINCH if pinching else _POINT
    origin = board_position(hand, FRAME_HEIGHT)
    scale = (board_position(hand + _ONE_DOWN, FRAME_HEIGHT) - origin).imag
    shift = (target - origin) / scale
    return hand + np.array([-shift.real, shift.imag, 0], dtype=np.float32)


def _steps(start: complex, end: complex, longest: float) -> Iterator[complex]:
    count = max(1, math.ceil(abs(end - start) / longest))
    return (start + (end - start) * step / count for step in range(1, count + 1))
