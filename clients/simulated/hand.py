"""A jointed hand for simulated pupils, posed without recorded data, and its camera frames."""

from collections.abc import Sequence

import numpy as np

from game_rules.hands.landmarks import FINGERS, INDEX_TIP, LANDMARKS, THUMB, Points
from game_rules.protocol.frames import HandsFrame

CAMERA_WIDTH, CAMERA_HEIGHT = 640, 480
FRAME_HEIGHT = CAMERA_HEIGHT / CAMERA_WIDTH

# Lengths are in palms, from the wrist to the middle knuckle; y is down, and the palm faces -z.
_PALM = 0.13
_KNUCKLES = np.array([(0.27, -0.98, 0), (0.03, -1, 0), (-0.18, -0.93, 0), (-0.37, -0.8, 0)])
_BONES = np.array([(0.4, 0.24, 0.2), (0.44, 0.27, 0.22), (0.41, 0.26, 0.21), (0.32, 0.2, 0.19)])
_FAN = np.radians([10, 0, -9, -22])

# How far each of a finger's three bones has turned towards the palm.
_STRAIGHT = np.radians([8, 14, 18])
_CURLED = np.radians([55, 165, 200])
_PINCHING = np.radians([35, 85, 115])

_THUMB_BASE = (0.28, -0.16, -0.08)
_THUMB_OUT = [(0.54, -0.38, -0.14), (0.74, -0.56, -0.18), (0.94, -0.68, -0.22)]
_THUMB_TUCKED = [(0.34, -0.48, -0.2), (0.1, -0.66, -0.34), (-0.16, -0.7, -0.42)]
_THUMB_PINCHING = [(0.46, -0.42, -0.2), (0.5, -0.72, -0.36)]
_FINGERTIP_THICKNESS = (0.02, 0.08, 0.02)


def posed(raised: Sequence[bool], pinch: bool = False) -> Points:
    """An upright hand in square units, about 0.25 tall, with its wrist at the origin.

    `raised` has five entries, thumb first. A pinch overrides the first two.
    """
    thumb_raised, *fingers_raised = raised
    turns = np.array([_STRAIGHT if up else _CURLED for up in fingers_raised])
    if pinch:
        turns[0] = _PINCHING

    along, fan = np.cos(turns), _FAN[:, None]
    directions = np.stack([along * np.sin(fan), -along * np.cos(fan), -np.sin(turns)], axis=-1)
    hand = np.zeros((LANDMARKS, 3))
    hand[FINGERS[1:, 0]] = _KNUCKLES
    hand[FINGERS[1:, 1:]] = _KNUCKLES[:, None] + np.cumsum(directions * _BONES[..., None], axis=1)

    if pinch:
        thumb = np.vstack([_THUMB_PINCHING, hand[INDEX_TIP] + _FINGERTIP_THICKNESS])
    else:
        thumb = np.array(_THUMB_OUT if thumb_raised else _THUMB_TUCKED)
    hand[list(THUMB)] = np.vstack([_THUMB_BASE, thumb])
    return (hand * _PALM).astype(np.float32)


def filmed(hands: Sequence[Points], captured_ms: float) -> HandsFrame:
    image = np.reshape(hands, (-1, 21, 3)) / [1, FRAME_HEIGHT, 1]
    return HandsFrame.of(image.astype(np.float32), CAMERA_WIDTH, CAMERA_HEIGHT, captured_ms)


def camera_frame(hands: Sequence[Points], captured_ms: float) -> bytes:
    return filmed(hands, captured_ms).encode()
