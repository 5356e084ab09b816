"""MediaPipe's 21 hand landmarks: their names and their units."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

type Points = NDArray[np.float32]
"""Landmarks as x, y, z along the last axis: (21, 3) for one hand, (n, 21, 3) for several."""

LANDMARKS = 21

WRIST = 0
THUMB_BASE, THUMB_KNUCKLE, THUMB_JOINT, THUMB_TIP = THUMB = (1, 2, 3, 4)
INDEX_KNUCKLE, INDEX_MIDDLE_JOINT, INDEX_END_JOINT, INDEX_TIP = INDEX = (5, 6, 7, 8)
MIDDLE_KNUCKLE, MIDDLE_MIDDLE_JOINT, MIDDLE_END_JOINT, MIDDLE_TIP = MIDDLE = (9, 10, 11, 12)
RING_KNUCKLE, RING_MIDDLE_JOINT, RING_END_JOINT, RING_TIP = RING = (13, 14, 15, 16)
LITTLE_KNUCKLE, LITTLE_MIDDLE_JOINT, LITTLE_END_JOINT, LITTLE_TIP = LITTLE = (17, 18, 19, 20)

FINGERS = np.array([THUMB, INDEX, MIDDLE, RING, LITTLE])
"""Indexing a hand with this gives (5, 4, 3): each finger, thumb first, from its base to its tip."""


def in_square_units(image: Points, width: ArrayLike, height: ArrayLike) -> Points:
    """Image landmarks with x, y and z all in fractions of the frame's width.

    MediaPipe gives y as a fraction of the height, which stretches a hand by the frame's shape.
    Several hands may have a size each.
    """
    square = image.copy()
    square[..., 1] *= np.expand_dims(
        np.asarray(height, np.float32) / np.asarray(width, np.float32), -1
    )
    return square
