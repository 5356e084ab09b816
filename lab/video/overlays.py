"""What is drawn over a frame: a fading trail, or a sticker."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from pathlib import Path

import cv2
import numpy as np
from cv2.typing import MatLike

from game_rules.errors import UserError
from lab.video.colour import Colour
from lab.video.geometry import Box, Size, resized

_RADIUS_PER_SIDE = 0.55
# These two are shares of the picture's diagonal.
_SIDE_WITHOUT_BOX = 0.08
_TRAIL_WIDTH = 0.012
_LARGEST_STICKER = Size(1024, 1024)
_FRACTION_BITS = 4


def overlay_radius(box: Box, size: float) -> float:
    return _RADIUS_PER_SIDE * box.longer_side * size


class Trail:
    def __init__(
        self,
        boxes: Mapping[int, Box],
        times_s: Sequence[float],
        colour: Colour,
        life_s: float,
        size: float,
    ) -> None:
        self._boxes = boxes
        self._times_s = times_s
        self._ink = np.array([*colour, 255])
        self._life_s = life_s
        self._size = size

    def draw(self, picture: MatLike, frame: int) -> None:
        now_s = self._times_s[frame]
        oldest = bisect_right(self._times_s, now_s - self._life_s)
        if not (living := [each for each in range(oldest, frame + 1) if each in self._boxes]):
            return
        # Each piece runs from the frame before; after a missing row it is only a dot.
        pieces = np.array(
            [[self._boxes.get(n - 1, self._boxes[n]).centre, self._boxes[n].centre] for n in living]
        )
        widest = max(2.0, _TRAIL_WIDTH * Size.of(picture).diagonal * self._size)
        corner = np.clip(pieces.min((0, 1)) - widest, 0, Size.of(picture)).astype(int)
        far_corner = np.clip(pieces.max((0, 1)) + widest, 0, Size.of(picture)).astype(int)
        width, height = far_corner - corner
        if not width or not height:
            return
        layer = np.zeros((height, width, 4), np.uint8)
        ends = np.rint((pieces - corner) * 2**_FRACTION_BITS).astype(int).tolist()
        for number, (start, end) in zip(living, ends, strict=True):
            strength = 1 - (now_s - self._times_s[number]) / self._life_s
            thickness = max(1, round(widest * (0.3 + 0.7 * strength)))
            ink = (self._ink * strength).tolist()
            cv2.line(layer, start, end, ink, thickness, cv2.LINE_AA, _FRACTION_BITS)
        _lay(layer, picture, *corner)


class Sticker:
    def __init__(self, boxes: Mapping[int, Box], path: Path, size: float) -> None:
        self._boxes = boxes
        self._layer = _read_layer(path)
        self._size = size

    def draw(self, picture: MatLike, frame: int) -> None:
        if not (box := self._boxes.get(frame)):
            return
        diagonal = Size.of(picture).diagonal
        sized = box if box.longer_side else Box(0, 0, _SIDE_WITHOUT_BOX * diagonal)
        across = min(2 * overlay_radius(sized, self._size), diagonal)
        layer = resized(self._layer, across / max(Size.of(self._layer)))
        left, top, _, _ = Box.around(*box.centre, *Size.of(layer))
        _lay(layer, picture, round(left), round(top))


def _read_layer(path: Path) -> MatLike:
    """A picture with no transparency, such as a photo, is cut to a disc."""
    image = _decoded(path, cv2.IMREAD_UNCHANGED)
    if image.ndim == 3 and image.shape[2] == 4:
        layer = cv2.convertScaleAbs(image, alpha=1 / 257 if image.dtype == np.uint16 else 1)
    else:
        photo = _decoded(path, cv2.IMREAD_COLOR)  # Only this way is a phone's photo stood upright.
        side = min(Size.of(photo))
        square = cv2.getRectSubPix(photo, (side, side), [(n - 1) / 2 for n in Size.of(photo)])
        disc = np.zeros((side, side), np.uint8)
        cv2.circle(disc, (side // 2, side // 2), side // 2, (255,), cv2.FILLED, cv2.LINE_AA)
        layer = np.dstack([square, disc])
    layer = cv2.cvtColor(layer, cv2.COLOR_RGBA2mRGBA)
    return resized(layer, min(1, Size.of(layer).scale_to_fit(_LARGEST_STICKER)))


def _decoded(path: Path, flags: int) -> MatLike:
    try:
        image = cv2.imdecode(np.fromfile(path, np.uint8), flags)
    except cv2.error:  # It is empty, or absurdly large.
        image = None
    if image is None:
        raise UserError(f"Cannot read {path} as a picture; save it as PNG or JPEG.")
    return image


def _lay(layer: MatLike, picture: MatLike, left: int, top: int) -> None:
    """The layer's colours are already multiplied by its alpha, so its edges have no fringe."""
    shown = Box(left, top, *Size.of(layer)).within(Box(0, 0, *Size.of(picture)))
    if not shown.area:
        return
    x, y, width, height = map(int, shown)
    layer = layer[y - top : y - top + height, x - left : x - left + width]
    under = picture[y : y + height, x : x + width]
    clear = cv2.cvtColor(cv2.bitwise_not(layer[..., 3]), cv2.COLOR_GRAY2BGR)
    dimmed = cv2.multiply(under, clear, scale=1 / 255)
    cv2.add(dimmed, cv2.cvtColor(layer, cv2.COLOR_BGRA2BGR), under)
