"""A part of a picture, which may be turned. Places and directions are complex numbers."""

from typing import NamedTuple

import cv2
import numpy as np
from cv2.typing import MatLike

from game_rules.hands.landmarks import MIDDLE_KNUCKLE, WRIST, Points
from game_rules.hands.search import TRACKING, Box


class Crop(NamedTuple):
    origin: complex
    """Where its top left corner is, in the picture's pixels."""
    step: complex
    """The way through the picture of one pixel along its top."""
    width: int
    height: int

    @classmethod
    def of_box(cls, box: Box, width: int, height: int) -> Crop:
        left, top, across, down = box[0] * width, box[1] * height, box[2] * width, box[3] * height
        step = max(1, max(across, down) / TRACKING.search_px)
        size = (max(1, round(side / step)) for side in (across, down))
        return cls(complex(left, top), step, *size)

    @classmethod
    def around(cls, hand: Points) -> Crop:
        """The hand is upright in it, and framed as MediaPipe frames one."""
        flat = hand[:, 0] + 1j * hand[:, 1]
        along = complex(flat[MIDDLE_KNUCKLE] - flat[WRIST]) * 1j or 1
        along /= abs(along)
        upright = flat[list(TRACKING.framing_landmarks)] / along
        least = complex(upright.real.min(), upright.imag.min())
        span = complex(upright.real.max(), upright.imag.max()) - least
        side = TRACKING.crop_spans * max(span.real, span.imag, 1)
        origin = least + span / 2 - complex(side, side) / 2
        return cls(origin * along, along * side / TRACKING.crop_px, *[TRACKING.crop_px] * 2)

    def cut(self, pixels: MatLike) -> MatLike:
        # OpenCV measures from the middles of pixels, and landmarks from their corners.
        origin, step = self.origin + (self.step - 1) * (0.5 + 0.5j), self.step
        way = np.array([[step.real, -step.imag, origin.real], [step.imag, step.real, origin.imag]])
        flags = cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR
        return cv2.warpAffine(pixels, way, (self.width, self.height), flags=flags)

    def in_picture(self, hand: Points) -> Points:
        """From fractions of the crop to the picture's pixels."""
        pixels = hand * np.array([self.width, self.height, self.width]) * abs(self.step)
        moved = self.turned_back(pixels) + np.array([self.origin.real, self.origin.imag, 0])
        return np.asarray(moved, np.float32)

    def turned_back(self, hand: Points) -> Points:
        flat = (hand[:, 0] + 1j * hand[:, 1]) * self.step / abs(self.step)
        return np.stack([flat.real, flat.imag, hand[:, 2]], axis=1).astype(np.float32)


def palm_of(hand: Points) -> tuple[complex, float]:
    """Its centre in the picture, and its length."""
    wrist, knuckle = hand[WRIST], hand[MIDDLE_KNUCKLE]
    x, y, _ = (wrist + knuckle) / 2
    return complex(x, y), float(np.linalg.norm(knuckle - wrist))
