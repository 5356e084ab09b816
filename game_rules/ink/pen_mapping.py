"""Where a finger or hand puts the pen, as numbers with which a page can draw ahead."""

from typing import Literal, Self

from game_rules.ink.brush import ANCHOR_KNUCKLES, on_board
from game_rules.ink.canvas import BOARD_HEIGHT, BOARD_WIDTH
from game_rules.ink.smoothing import Smoothing
from game_rules.model import Model


class Projection(Model):
    """Where a picture's edges fall, in the board's pixels. A mirror swaps left and right."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def between(cls, first: complex, last: complex, *, mirrored: bool) -> Self:
        left, right = (BOARD_WIDTH - each.real if mirrored else each.real for each in (first, last))
        return cls(left=left, top=first.imag, right=right, bottom=last.imag)


class PenMapping(Model):
    """Sent to whoever may draw, whenever it changes. A client that ignores it can still draw."""

    type: Literal["pen_mapping"] = "pen_mapping"
    pointer: Projection
    camera: Projection | None
    """Null until a frame has shown the camera's shape."""
    anchors: list[int]
    """The landmarks whose mean is the pen."""
    smoothing: Smoothing


def pen_mapping(frame_height: float | None, *, mirrored: bool) -> PenMapping:
    camera = None
    if frame_height:
        corners = (on_board(corner, frame_height) for corner in (0j, complex(1, frame_height)))
        camera = Projection.between(*corners, mirrored=mirrored)
    return PenMapping(
        pointer=Projection.between(0j, complex(BOARD_WIDTH, BOARD_HEIGHT), mirrored=mirrored),
        camera=camera,
        anchors=[*ANCHOR_KNUCKLES],
        smoothing=Smoothing(),
    )
