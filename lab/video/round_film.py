"""Films a round's drawings as they were made. A race's canvases go side by side."""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np
from cv2.typing import MatLike

from game_rules.ink.canvas import BOARD_HEIGHT, BOARD_WIDTH, Mark, Op
from lab.progress import with_progress
from lab.video.captions import band
from lab.video.colour import Colour
from lab.video.film import write_steady
from lab.video.geometry import Size, resized

FPS = 30
_LEAD_IN_MS = 500
_LAST_LOOK_S = 2
_CAPTION_HEIGHT = 64
_GUTTER = 8
_WIDEST = 1920


class Canvas(Protocol):
    def add(self, mark: Mark) -> None: ...

    def paint(self) -> MatLike: ...


class FilmedDrawing(NamedTuple):
    caption: str
    marks: Sequence[Mark]
    canvas: Canvas


def film_drawings(drawings: Sequence[FilmedDrawing], path: Path, speed: float) -> None:
    """From just before the first ink until the last change, and then a look at the result."""
    changes = [m for drawing in drawings for m in drawing.marks if m.op not in (Op.HOVER, Op.AWAY)]
    start_ms = min(mark.at_ms for mark in changes) - _LEAD_IN_MS
    end_ms = max(mark.at_ms for mark in changes)
    step_ms = 1000 * speed / FPS
    moments_ms = np.arange(start_ms, end_ms, step_ms).tolist() + [math.inf] * _LAST_LOOK_S * FPS
    columns = math.ceil(math.sqrt(len(drawings)))
    cell = Size(BOARD_WIDTH + _GUTTER, BOARD_HEIGHT + _CAPTION_HEIGHT + _GUTTER)
    rows = math.ceil(len(drawings) / columns)
    size = Size(columns * cell.width + _GUTTER, rows * cell.height + _GUTTER)
    scale = min(1, _WIDEST / size.width)

    def pictures() -> Iterator[MatLike]:
        wall = np.full((size.height, size.width, 3), Colour.named("black"), np.uint8)
        for shots in zip(*(_shots(drawing, moments_ms) for drawing in drawings), strict=True):
            for place, shot in enumerate(shots):
                row, column = divmod(place, columns)
                left, top = _GUTTER + column * cell.width, _GUTTER + row * cell.height
                wall[top : top + shot.shape[0], left : left + shot.shape[1]] = shot
            yield resized(wall, scale)

    filmed = with_progress(pictures(), "Filming", len(moments_ms))
    write_steady(path, filmed, size.times(scale), FPS)


def _shots(drawing: FilmedDrawing, moments_ms: Sequence[float]) -> Iterator[MatLike]:
    caption = band(drawing.caption, BOARD_WIDTH, _CAPTION_HEIGHT)
    marks = deque([*drawing.marks, Mark(Op.AWAY, drawing.marks[-1].at_ms)])
    for now_ms in moments_ms:
        while marks and marks[0].at_ms <= now_ms:
            drawing.canvas.add(marks.popleft())
        yield np.vstack([drawing.canvas.paint(), caption])
