"""Text, hands and colours, drawn with OpenCV."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np
from cv2.typing import MatLike

from clients.simulated.hand import posed
from game_rules.hands.landmarks import FINGERS, WRIST, Points
from game_rules.ink.canvas import BOARD_HEIGHT, BOARD_WIDTH, PALETTE

type Colour = tuple[int, ...]

COLOURS: dict[str, Colour] = {
    name: tuple(reversed(bytes.fromhex(code[1:]))) for name, code in PALETTE.items()
}
PAPER, INK = COLOURS["paper"], COLOURS["black"]

_FONT = cv2.FontFace("sans")
_BOLD = 600
_CHAINS = [*FINGERS, [FINGERS[0, 0], WRIST, *FINGERS[:0:-1, 0], WRIST]]


def sheet(colour: Colour = PAPER, width: int = BOARD_WIDTH, height: int = BOARD_HEIGHT) -> MatLike:
    return cv2.rectangle(np.empty((height, width, 3), np.uint8), (0, 0, width, height), colour, -1)


def write(canvas: MatLike, words: str, x: int, baseline: int, size: int, colour: Colour) -> None:
    if words:
        cv2.putText(canvas, words, (x, baseline), colour, _FONT, size, _BOLD)


def write_centred(
    canvas: MatLike, words: str, x: int, baseline: int, size: int, colour: Colour = INK
) -> None:
    write(canvas, words, x - width_of(words, size) // 2, baseline, size, colour)


def width_of(words: str, size: int) -> int:
    return cv2.getTextSize((0, 0), words, (0, 0), _FONT, size, _BOLD)[2] if words else 0


def wrapped(words: str, size: int, width: int) -> Iterator[str]:
    line = ""
    for word in words.split():
        if line and width_of(f"{line} {word}", size) > width:
            yield line
            line = ""
        line = f"{line} {word}".lstrip()
    yield line


def draw_hand(canvas: MatLike, hand: Points, colour: Colour, thickness: int) -> None:
    """`hand` is in the canvas's pixels."""
    joints = np.rint(hand[:, :2]).astype(np.int32)
    bones = [joints[chain] for chain in _CHAINS]
    cv2.polylines(canvas, bones, False, INK, 2 * thickness, cv2.LINE_AA)
    cv2.polylines(canvas, bones, False, colour, thickness, cv2.LINE_AA)
    for joint in joints.tolist():
        cv2.circle(canvas, joint, (thickness + 1) // 2, PAPER, cv2.FILLED, cv2.LINE_AA)


def draw_example(
    canvas: MatLike, raised: Sequence[bool], wrist: tuple[int, int], scale: int, pinch: bool = False
) -> None:
    hand = posed(raised, pinch) * scale + (*wrist, 0)
    draw_hand(canvas, hand.astype(np.float32), COLOURS["orange"], scale // 120)
