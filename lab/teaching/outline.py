"""Counting fingers with no learning: draw a circle across the hand, and count the crossings."""

import cv2
import numpy as np
from cv2.typing import MatLike

_MOST_FINGERS = 5

# The saturation and the radius were chosen on the people that the pixel network trains on.
# OpenCV's hue runs to 180, and skin lies either side of red.
_SKIN_HUE_BELOW, _SKIN_HUE_FROM = 25, 160
_LEAST_SATURATION, _LEAST_VALUE = 55, 20
_RADIUS = 0.6
"""As a share of the way from the hull's centre to its furthest corner."""
_CIRCLE = np.exp(2j * np.pi * np.arange(360) / 360)


def skin_mask(photo: MatLike) -> MatLike:
    hue, saturation, value = cv2.cvtColor(photo, cv2.COLOR_BGR2HSV).transpose(2, 0, 1)
    reddish = (hue < _SKIN_HUE_BELOW) | (hue >= _SKIN_HUE_FROM)
    skin = reddish & (saturation >= _LEAST_SATURATION) & (value >= _LEAST_VALUE)
    return np.asarray(cv2.medianBlur(skin.astype(np.uint8), 3))


def count_fingers(photo: MatLike) -> int | None:
    """None if nothing in the photo has the colour of skin."""
    outlines, _ = cv2.findContours(skin_mask(photo), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    if not outlines:
        return None
    hand = max(outlines, key=cv2.contourArea)
    corners = cv2.convexHull(hand)[:, 0] @ np.array([1, 1j])
    centre = complex(*((axis.min() + axis.max()) / 2 for axis in (corners.real, corners.imag)))
    circle = centre + _RADIUS * np.abs(corners - centre).max() * _CIRCLE
    inside = np.array([cv2.pointPolygonTest(hand, (at.real, at.imag), False) >= 0 for at in circle])
    crossings = int((inside & ~np.roll(inside, 1)).sum())
    return min(max(crossings - 1, 0), _MOST_FINGERS)  # One crossing is the wrist.
