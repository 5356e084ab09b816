"""A canvas's ink as lines of points, less what has been rubbed out."""

import numpy as np
from numpy.typing import NDArray

from game_rules.ink.canvas import BOARD_HEIGHT, BOARD_WIDTH, PAPER, STEPS_IN_A_PIXEL, Canvas

MOST_STROKES = 300
"""Only the latest are looked at, so that a scribbler cannot hold up a round."""

_MARKS = np.dtype(
    [("op", "u1"), ("colour", "u1"), ("width", "u1"), ("at", "<u2", 2), ("ms", "<u4")]
)
_CELL_PIXELS = 10


def visible_lines(canvas: Canvas) -> list[NDArray[np.float64]]:
    rubbed = np.zeros((BOARD_WIDTH // _CELL_PIXELS + 1, BOARD_HEIGHT // _CELL_PIXELS + 1), bool)
    lines: list[NDArray[np.float64]] = []
    for stroke in reversed(canvas.strokes[-MOST_STROKES:]):  # An eraser acts on what came before.
        marks = np.frombuffer(bytes(stroke), _MARKS)
        points = marks["at"] / STEPS_IN_A_PIXEL
        cells = (points // _CELL_PIXELS).astype(int)
        if marks["colour"][0] == PAPER:
            reach = int(marks["width"][0]) // (2 * _CELL_PIXELS)
            for x, y in set(map(tuple, cells.tolist())):
                rubbed[max(x - reach, 0) : x + reach + 1, max(y - reach, 0) : y + reach + 1] = True
        else:
            shows = ~rubbed[cells[:, 0], cells[:, 1]]
            pieces = np.split(points, np.flatnonzero(np.diff(shows)) + 1)
            lines += reversed(pieces[0 if shows[0] else 1 :: 2])
    return lines[::-1]
