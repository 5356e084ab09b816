"""A band of text, to go above or below a picture."""

import cv2
import numpy as np
from cv2.typing import MatLike

from lab.video.colour import Colour

_FONT = cv2.FontFace("sans")
_WEIGHT = 600


def band(words: str, width: int, height: int) -> MatLike:
    """White on dark, centred, and as small as it must be to fit."""
    picture = np.full((height, width, 3), Colour.named("black"), np.uint8)
    size = height // 2
    size = max(1, min(size, size * (width - height) // max(1, _width_of(words, size))))
    origin = ((width - _width_of(words, size)) // 2, round(height / 2 + 0.35 * size))
    cv2.putText(picture, words, origin, Colour.named("white"), _FONT, size, _WEIGHT)
    return picture


def _width_of(words: str, size: int) -> int:
    return cv2.getTextSize((0, 0), words, (0, 0), _FONT, size, _WEIGHT)[2]
