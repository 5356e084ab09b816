"""The problem as the camera program draws it."""

import cv2
from cv2.typing import MatLike

from clients.camera.drawing import COLOURS, INK, sheet, write_centred
from game_rules.games.finger_maths.views import ProblemView
from game_rules.hands.counter import Counting

_THING_COLOURS = {"first": "blue", "second": "orange", "taken": "blue", "gap": "black"}
_MIDDLE, _IN_A_ROW, _SPACING, _RADIUS = 400, 5, 120, 44


def paint_problem(problem: ProblemView, counting: Counting | None) -> MatLike:
    """Numerals, things to count, and the count that is being read: no words."""
    canvas = sheet()
    told = "?" if problem.answer is None else str(problem.answer)
    write_centred(canvas, " ".join(problem.terms).replace("?", told), _MIDDLE, 140, 120)
    for place, thing in enumerate(problem.picture):
        row, column = divmod(place, _IN_A_ROW)
        x, y = _MIDDLE + (column - _IN_A_ROW // 2) * _SPACING, 240 + row * _SPACING
        colour, thickness = COLOURS[_THING_COLOURS[thing]], 4 if thing == "gap" else cv2.FILLED
        if thing == "second":  # Another shape, since colour must not be the only signal.
            cv2.rectangle(canvas, (x - 40, y - 40, 80, 80), colour, thickness)
        else:
            cv2.circle(canvas, (x, y), _RADIUS, colour, thickness, cv2.LINE_AA)
        if thing == "taken":
            cv2.drawMarker(canvas, (x, y), INK, cv2.MARKER_TILTED_CROSS, 2 * _RADIUS, 8)
        if place in problem.to_count:
            write_centred(canvas, str(problem.to_count.index(place) + 1), x, y + 17, 48)
    if counting and counting.state == "holding":
        write_centred(canvas, str(counting.count), _MIDDLE, 560, 120, COLOURS["green"])
    return canvas
