"""The ink that the server sends, as pictures."""

from collections import defaultdict

import cv2
import numpy as np
from cv2.typing import MatLike

from clients.camera.drawing import COLOURS, INK, PAPER, sheet
from game_rules.ink.canvas import Mark, Op, decode_marks

_PALETTE = list(COLOURS.values())


class CanvasCopy:
    def __init__(self) -> None:
        self._strokes: list[list[Mark]] = []
        self._cursor: Mark | None = None
        self._lasting_ink: MatLike | None = None

    def add(self, mark: Mark) -> None:
        match mark.op:
            case Op.START:
                self._strokes.append([mark])
            case Op.LINE if self._strokes:
                self._strokes[-1].append(mark)
            case Op.UNDO:
                del self._strokes[-1:]
            case Op.CLEAR:
                self._strokes.clear()
        self._cursor = mark if mark.op in (Op.START, Op.LINE, Op.HOVER) else None
        if mark.op in (Op.UNDO, Op.CLEAR):
            self._lasting_ink = None
        elif mark.op in (Op.START, Op.LINE) and self._lasting_ink is not None and self._strokes:
            _draw(self._lasting_ink, self._strokes[-1][-2:])

    def paint(self, vanished_before_ms: float | None = None) -> MatLike:
        if vanished_before_ms is not None:
            canvas = self._ink_since(vanished_before_ms)
        else:
            if self._lasting_ink is None:
                self._lasting_ink = self._ink_since(0)
            canvas = self._lasting_ink.copy()
        if cursor := self._cursor:
            centre, radius = (round(cursor.x), round(cursor.y)), cursor.width // 2 + 4
            cv2.circle(canvas, centre, radius, PAPER, 4, cv2.LINE_AA)
            cv2.circle(canvas, centre, radius, INK, 2, cv2.LINE_AA)
        return canvas

    def _ink_since(self, since_ms: float) -> MatLike:
        canvas = sheet()
        for stroke in self._strokes:
            if marks := [mark for mark in stroke if mark.at_ms >= since_ms]:
                _draw(canvas, marks)
        return canvas


class Canvases(defaultdict[int, CanvasCopy]):
    def __init__(self) -> None:
        super().__init__(CanvasCopy)

    def take(self, data: str | bytes) -> None:
        if isinstance(data, bytes):
            for mark in decode_marks(data[1:]):
                self[data[0]].add(mark)


def _draw(canvas: MatLike, marks: list[Mark]) -> None:
    # The first point comes twice, so that a stroke of one point is a dot.
    points = np.rint([(mark.x, mark.y) for mark in (marks[0], *marks)]).astype(np.int32)
    cv2.polylines(canvas, [points], False, _PALETTE[marks[0].colour], marks[0].width, cv2.LINE_AA)
