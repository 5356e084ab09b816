"""Lays out the window: a headline, the main picture, and captions at the side."""

import math

import cv2
import numpy as np
from cv2.typing import MatLike

from clients.camera import drawing
from clients.camera.drawing import COLOURS, INK, PAPER, sheet, write
from clients.camera.panel import Panel
from clients.camera.tracker import Sight
from game_rules.ink.canvas import BOARD_HEIGHT, BOARD_WIDTH

_GREY = (160, 160, 160)
_MARGIN = 16
_HEADLINE_HEIGHT = 72
_TIMER_WIDTH = 80
_SIDE_WIDTH, _INSET_HEIGHT = 320, 240
_SIDE_LEFT = BOARD_WIDTH + 2 * _MARGIN
_WIDTH = _SIDE_LEFT + _SIDE_WIDTH + _MARGIN
_BOTTOM = _HEADLINE_HEIGHT + BOARD_HEIGHT
_HEADLINE_SIZE, _CAPTION_SIZE, _LINE_HEIGHT, _TYPING_HEIGHT = 40, 19, 25, 44


def render(panel: Panel, sight: Sight | None, typed: str = "") -> MatLike:
    canvas = sheet(INK, _WIDTH, _BOTTOM + _MARGIN)
    _headline(canvas, panel)
    main = panel.paint() if panel.paint else _mirror(sight, BOARD_WIDTH, BOARD_HEIGHT)
    _paste(canvas, main, _MARGIN, _HEADLINE_HEIGHT)

    top, bottom = _HEADLINE_HEIGHT, _BOTTOM
    if panel.paint:
        _paste(canvas, _mirror(sight, _SIDE_WIDTH, _INSET_HEIGHT), _SIDE_LEFT, top)
        top += _INSET_HEIGHT + _MARGIN // 2
    if panel.on_text:
        bottom -= _TYPING_HEIGHT
        _paste(canvas, _typing_box(typed), _SIDE_LEFT, bottom)

    lines = [
        line
        for caption in panel.captions
        for line in drawing.wrapped(caption, _CAPTION_SIZE, _SIDE_WIDTH)
    ]
    for line, baseline in zip(lines, range(top + _LINE_HEIGHT, bottom, _LINE_HEIGHT), strict=False):
        write(canvas, line, _SIDE_LEFT, baseline, _CAPTION_SIZE, PAPER)
    return canvas


def _headline(canvas: MatLike, panel: Panel) -> None:
    room, baseline = _WIDTH - 2 * _MARGIN - _TIMER_WIDTH, _HEADLINE_HEIGHT - 20
    needed = drawing.width_of(panel.headline, _HEADLINE_SIZE)
    size = _HEADLINE_SIZE * room // max(room, needed)
    write(canvas, panel.headline, _MARGIN, baseline, size, PAPER)
    if panel.left_ms is not None:
        seconds = str(max(0, math.ceil(panel.left_ms / 1000)))
        left = _WIDTH - _MARGIN - drawing.width_of(seconds, _HEADLINE_SIZE)
        write(canvas, seconds, left, baseline, _HEADLINE_SIZE, COLOURS["yellow"])


def _mirror(sight: Sight | None, width: int, height: int) -> MatLike:
    """The camera's picture as a mirror would show it, with a bold skeleton where a hand counts."""
    frame = sheet((0, 0, 0), width, height)
    if sight:
        scale = min(width / sight.size[0], height / sight.size[1])
        size = [max(1, round(side * scale)) for side in sight.size]
        picture = cv2.resize(sight.picture.pixels, size)
        for index, hand in enumerate(sight.image * np.array([*size, 0], dtype=np.float32)):
            if index in sight.passed_over:
                drawing.draw_hand(picture, hand, _GREY, 1)
            else:
                drawing.draw_hand(picture, hand, COLOURS["yellow"], max(2, width // 200))
        _paste(frame, cv2.flip(picture, 1), (width - size[0]) // 2, (height - size[1]) // 2)
    return frame


def _typing_box(typed: str) -> MatLike:
    box, shown = sheet(PAPER, _SIDE_WIDTH, _TYPING_HEIGHT), f"{typed}|"
    left = min(8, _SIDE_WIDTH - 8 - drawing.width_of(shown, _LINE_HEIGHT))
    write(box, shown, left, _TYPING_HEIGHT - 12, _LINE_HEIGHT, INK)
    return box


def _paste(canvas: MatLike, picture: MatLike, left: int, top: int) -> None:
    height, width = picture.shape[:2]
    canvas[top : top + height, left : left + width] = picture
