"""Sizes, boxes and positions, in the pixels of a picture as a viewer sees it."""

import math
from enum import StrEnum
from typing import NamedTuple, Self

import cv2
from cv2.typing import MatLike

WORKING_WIDTH = 960


class Size(NamedTuple):
    width: int
    height: int

    @classmethod
    def of(cls, picture: MatLike) -> Self:
        return cls(picture.shape[1], picture.shape[0])

    def __str__(self) -> str:
        return f"{self.width} x {self.height}"

    @property
    def diagonal(self) -> float:
        return math.hypot(*self)

    def holds(self, x: float, y: float) -> bool:
        return 0 <= x <= self.width and 0 <= y <= self.height

    def times(self, scale: float) -> Size:
        return Size(max(1, round(self.width * scale)), max(1, round(self.height * scale)))

    def scale_to_fit(self, room: Size) -> float:
        return min(room.width / self.width, room.height / self.height)

    @property
    def working_scale(self) -> float:
        """A ball is looked for in a copy of this scale, since more pixels only cost time."""
        return min(1, WORKING_WIDTH / self.width)


def resized(picture: MatLike, scale: float) -> MatLike:
    return cv2.resize(picture, Size.of(picture).times(scale), interpolation=cv2.INTER_AREA)


class Box(NamedTuple):
    left: float
    top: float
    width: float = 0
    height: float = 0

    @classmethod
    def around(cls, x: float, y: float, width: float = 0, height: float = 0) -> Self:
        return cls(x - width / 2, y - height / 2, width, height)

    @property
    def centre(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.top + self.height / 2

    @property
    def area(self) -> float:
        return self.width * self.height

    @property
    def longer_side(self) -> float:
        return max(self.width, self.height)

    def holds(self, x: float, y: float) -> bool:
        return 0 <= x - self.left <= self.width and 0 <= y - self.top <= self.height

    def distance(self, other: Box) -> float:
        return math.dist(self.centre, other.centre)

    def times(self, scale: float) -> Box:
        return Box(*(scale * value for value in self))

    def moved(self, right: float, down: float) -> Box:
        return self._replace(left=self.left + right, top=self.top + down)

    def towards(self, other: Box, share: float) -> Box:
        return Box(*(a + share * (b - a) for a, b in zip(self, other, strict=True)))

    def within(self, other: Box) -> Box:
        """The part that both cover, which has no area if they are apart."""
        left, top = max(self.left, other.left), max(self.top, other.top)
        right = min(self.left + self.width, other.left + other.width)
        bottom = min(self.top + self.height, other.top + other.height)
        return Box(left, top, max(0, right - left), max(0, bottom - top))

    def iou(self, other: Box) -> float:
        shared = self.within(other).area
        return shared and shared / (self.area + other.area - shared)


class FoundBy(StrEnum):
    DETECTOR = "detector"
    COLOUR = "colour"
    INTERPOLATED = "interpolated"
    HELD = "held"


class Position(NamedTuple):
    box: Box
    source: FoundBy
    score: float | None = None
    """The detector's confidence."""
