"""A board as the camera program draws it, with the buttons that are pressed from the air."""

from collections.abc import Callable

import cv2
from cv2.typing import MatLike

from clients.camera.drawing import COLOURS, INK, PAPER, write_centred
from clients.catalogue import text
from game_rules.games.air_art.air_palette import BUTTONS, HOLD_MS, RADIUS
from game_rules.games.air_art.views import AirPaletteView

_FILLS = list(COLOURS.values())
_RING = 8


def paint_with_palette(
    paint_board: Callable[[], MatLike], palette: AirPaletteView, now_ms: float
) -> MatLike:
    board = paint_board()
    buttons = board.copy()
    for place, (x, y, colour) in enumerate(BUTTONS):
        centre = round(x), round(y)
        fill = PAPER if colour is None else _FILLS[colour]
        cv2.circle(buttons, centre, RADIUS - _RING, fill, cv2.FILLED, cv2.LINE_AA)
        if colour in (None, palette.colour):
            cv2.circle(buttons, centre, RADIUS - _RING // 2, INK, 2, cv2.LINE_AA)
        if colour is None:
            write_centred(buttons, text("brush.undo"), centre[0], centre[1] + 8, 24)
        if place == palette.held and palette.ends_ms is not None:
            degrees = 360 * min(1 - (palette.ends_ms - now_ms) / HOLD_MS, 1)
            cv2.ellipse(buttons, centre, (RADIUS, RADIUS), -90, 0, degrees, INK, _RING, cv2.LINE_AA)
    # The cursor, and any ink under a button, show through.
    return cv2.addWeighted(buttons, 0.7, board, 0.3, 0)
