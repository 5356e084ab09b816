"""Finds the patches of one colour in a picture, and the colour that is worth finding."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple, Self

import cv2
import numpy as np
from cv2.typing import MatLike

from game_rules.errors import UserError
from game_rules.ink.canvas import PALETTE
from lab.video.geometry import Box, Size, resized

_NAMED = {("white" if name == "paper" else name): code for name, code in PALETTE.items()}
_HUES = 180  # As OpenCV counts them. Saturation and value run to 255.
_HUE_REACH = 11
_BLUES = range(95, 146)  # From sky to violet, a much wider spread of hues looks alike.
_BLUE_REACH = 18
_PALEST_SHARE = 0.7  # Any less lets skin pass for an orange ball.
_PALEST_HUE = 60
_DARKEST_HUE = 50
_GREY_REACH = 80
_SMALLEST_SIDE = 4
_MOST_BLOBS = 12
_MOVED_BY = 40


class Colour(NamedTuple):
    blue: int
    green: int
    red: int

    @classmethod
    def named(cls, name: str) -> Self:
        code = _NAMED.get(name.strip().lower(), name.strip())
        if not (digits := re.fullmatch(r"#?([0-9a-fA-F]{6})", code)):
            raise UserError(
                f'"{name}" is not a colour; use {", ".join(_NAMED)}, or a code such as ff8800.'
            )
        return cls(*reversed(bytes.fromhex(digits[1])))

    @classmethod
    def inside(cls, box: Box, picture: MatLike) -> Self:
        """From the middle of the box, since its corners are background."""
        middle = [max(3, round(0.6 * side)) for side in (box.width, box.height)]
        return cls._typical(cv2.getRectSubPix(picture, middle, box.centre).reshape(-1, 3))

    @classmethod
    def that_moves(cls, pictures: Sequence[MatLike]) -> Self | None:
        """The most vivid hue that comes and goes, in some pictures from across a clip."""
        stack = np.stack(pictures)
        background = np.median(stack, axis=0).astype(np.uint8)
        moved = np.stack([cv2.absdiff(each, background).max(2) > _MOVED_BY for each in pictures])
        if not moved.any():
            return None
        hues, vividness = _hue_and_vividness(stack[moved])
        still_hues, still_vividness = _hue_and_vividness(background.reshape(-1, 3))
        moving = _near_each_hue(hues, vividness) / len(pictures)
        # When the camera moves, so does the grass; but there is far more of it in the background.
        rarity = moving / (moving + _near_each_hue(still_hues, still_vividness) + 1e-9)
        best = int(np.argmax(moving * rarity**2))
        if not moving[best]:  # Whatever moves is white, grey or black.
            return cls._typical(stack[moved])
        near = _hue_gap(hues, best) <= _HUE_REACH
        return cls._typical(stack[moved][near & (vividness >= vividness[near].max() / 4)])

    @classmethod
    def _typical(cls, pixels: MatLike) -> Self:
        return cls(*(round(channel) for channel in np.median(pixels, axis=0)))

    def __str__(self) -> str:
        return f"#{bytes(reversed(self)).hex()}"

    def mask(self, picture: MatLike) -> MatLike:
        """Shade changes a colour's brightness and leaves its hue. Greys have only brightness."""
        hue, saturation, value = map(int, _hsv(np.array([self], np.uint8))[0])
        hsv = cv2.cvtColor(picture, cv2.COLOR_BGR2HSV)
        if saturation < _PALEST_HUE or value < _DARKEST_HUE:
            most_saturated = 255 if value < _DARKEST_HUE else _PALEST_HUE
            darkest, brightest = value - _GREY_REACH, value + _GREY_REACH // 2
            return cv2.inRange(hsv, (0, 0, darkest), (_HUES, most_saturated, brightest))
        reach = _BLUE_REACH if hue in _BLUES else _HUE_REACH
        alike = np.where(_hue_gap(np.arange(256), hue) <= reach, 255, 0).astype(np.uint8)
        vivid = cv2.inRange(hsv, (0, _PALEST_SHARE * saturation, 0.35 * value), (_HUES, 255, 255))
        return cv2.bitwise_and(vivid, cv2.LUT(cv2.extractChannel(hsv, 0), alike))


class Blob(NamedTuple):
    box: Box
    roundness: float
    """The share of its enclosing circle that it fills: 1 for a disc, 0.64 for a square."""


def find_blobs(picture: MatLike, colour: Colour) -> list[Blob]:
    """The largest and roundest patches."""
    scale = Size.of(picture).working_scale
    # Closing joins a ball across its seams.
    mask = cv2.morphologyEx(
        colour.mask(resized(picture, scale)), cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8)
    )
    blobs = []
    for outline in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        box = Box(*cv2.boundingRect(outline))
        if min(box.width, box.height) >= _SMALLEST_SIDE:
            circle = math.pi * cv2.minEnclosingCircle(outline)[1] ** 2
            blobs.append(Blob(box.times(1 / scale), cv2.contourArea(outline) / circle))
    return sorted(blobs, key=lambda blob: -blob.box.longer_side * blob.roundness)[:_MOST_BLOBS]


def _hsv(pixels: MatLike) -> MatLike:
    return np.reshape(cv2.cvtColor(pixels.reshape(-1, 1, 3), cv2.COLOR_BGR2HSV), (-1, 3))


def _hue_and_vividness(pixels: MatLike) -> tuple[MatLike, MatLike]:
    """The high power lets a small bright ball outweigh a large dull face."""
    hues, saturations, values = _hsv(pixels).astype(int).T
    return hues, (saturations * values / 255**2) ** 4 * (saturations >= _PALEST_HUE)


def _near_each_hue(hues: MatLike, weights: MatLike) -> MatLike:
    every = np.arange(_HUES)
    nearness = np.maximum(0, 1 - _hue_gap(every[:, None], every) / _HUE_REACH)
    return np.asarray(nearness @ np.bincount(hues.astype(int), weights, _HUES))


def _hue_gap(hues: MatLike, other: MatLike | int) -> MatLike:
    return np.asarray(np.abs((hues - other + _HUES // 2) % _HUES - _HUES // 2))
