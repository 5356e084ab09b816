"""Steers a brush by tilting, like a marble on a tray."""

import math

from game_rules.games.air_art.actions import PickBrush
from game_rules.ink.canvas import BOARD_HEIGHT, BOARD_WIDTH, PAPER
from game_rules.microbit.inputs import Tilt
from game_rules.protocol.frames import Pointer

LEVEL_WITHIN_G = 0.1
PIXELS_A_SECOND_AT_1_G = 700
LONGEST_STEP_MS = 200
"""After lost readings the brush carries on from where it was, rather than leap."""


class TiltBrush:
    def __init__(self) -> None:
        self._x = self._y = 0.5
        self._pressed = False
        self._moved_ms = -math.inf
        self._colour = PickBrush().colour

    def follow(self, tilt: Tilt, brush: PickBrush, now_ms: float) -> list[PickBrush | Pointer]:
        """A paints and B erases. A micro:bit at rest says nothing, so that a mouse still works."""
        seconds = min(now_ms - self._moved_ms, LONGEST_STEP_MS) / 1000
        self._moved_ms = now_ms
        slope = math.hypot(tilt.x_g, tilt.y_g)
        step = max(0, 1 - LEVEL_WITHIN_G / slope) * PIXELS_A_SECOND_AT_1_G * seconds if slope else 0
        self._x = min(max(self._x + tilt.x_g * step / BOARD_WIDTH, 0), 1)
        self._y = min(max(self._y + tilt.y_g * step / BOARD_HEIGHT, 0), 1)

        was_pressed, self._pressed = self._pressed, tilt.a_held or tilt.b_held
        inputs: list[PickBrush | Pointer] = []
        if brush.colour != PAPER:
            self._colour = brush.colour
        colour = PAPER if tilt.b_held else self._colour
        if self._pressed and colour != brush.colour:
            inputs.append(PickBrush(colour=colour, size=brush.size))
        if step or self._pressed or was_pressed:
            inputs.append(Pointer(self._x, self._y, self._pressed))
        return inputs
