"""Where in a picture to look for hands.

MediaPipe finds a hand only if it spans about a sixth of what it is shown, so a far hand is found
in a crop. One search costs more than following a hand does, so a frame has at most one.
"""

from functools import cache
from typing import Annotated

from pydantic import WithJsonSchema

from game_rules.model import Model

type Box = Annotated[
    tuple[float, float, float, float],
    WithJsonSchema({"type": "array", "items": {"type": "number"}}),
]
"""Left, top, width and height, as fractions of the picture."""

# Likeliest first. Each overlaps its neighbours by more than a far hand.
_ONE_PUPIL: list[Box] = [
    (0, 0, 1, 1),
    (0.2, 0.05, 0.6, 0.8),
    (0.14, 0.08, 0.42, 0.56),
    (0.44, 0.08, 0.42, 0.56),
    (0.29, 0.36, 0.42, 0.56),
    (0, 0.2, 0.42, 0.56),
    (0.58, 0.2, 0.42, 0.56),
    (0.35, 0.2, 0.3, 0.4),
    (0.2, 0.14, 0.27, 0.36),
    (0.53, 0.14, 0.27, 0.36),
    (0.23, 0.4, 0.27, 0.36),
    (0.5, 0.4, 0.27, 0.36),
    (0.4, 0.35, 0.6, 0.65),
    (0, 0.35, 0.6, 0.65),
    (0.6, 0, 0.4, 0.5),
    (0, 0, 0.4, 0.5),
]
_LANE_BANDS = [(0.1, 0.6), (0.15, 0.4), (0.35, 0.45), (0, 0.4), (0, 1)]
"""The top and the height of each of a lane's boxes."""
_LANE_OVERLAP = 0.02
_WIDEST_BAND = 0.34


class Tracking(Model):
    """What the browser's tracker and the Python one have in common."""

    search_px: int = 384
    """A larger box is shrunk to this, which is twice what the palm detector takes."""
    least_score: float = 0.3
    """Below MediaPipe's usual 0.5, since the landmark model turns away what is no hand."""
    least_known_score: float = 0.1
    """The palm detector's, in a crop where a hand is known to be."""
    least_presence: float = 0.8
    """The landmark model's. At the usual 0.5, it follows sleeves and faces."""
    crop_px: int = 448
    framing_landmarks: tuple[int, ...] = (0, 1, 2, 3, 5, 6, 9, 10, 13, 14, 17, 18)
    crop_spans: float = 5
    """A followed hand's crop, in spans of those landmarks. MediaPipe looks at two."""
    border_px: int = 112
    """Of that crop, painted out where the hand is known to be in the middle."""
    painted_palms: float = 0.35
    doubled_palms: float = 0.4


TRACKING = Tracking()


class Search(Model):
    boxes: list[Box]
    """Each search takes the one that has waited longest."""
    gap_ms: int
    """Between searches. With no hand in view, every frame is searched."""


@cache
def lane_boxes(lane: int, lanes: int) -> list[Box]:
    left = max(0, lane / lanes - _LANE_OVERLAP)
    width = min(1, (lane + 1) / lanes + _LANE_OVERLAP) - left
    boxes = _ONE_PUPIL if 1 / lanes > _WIDEST_BAND else [(0, y, 1, h) for y, h in _LANE_BANDS]
    return [(round(left + x * width, 2), y, round(w * width, 2), h) for x, y, w, h in boxes]


def in_turn(lanes: list[list[Box]]) -> list[Box]:
    """Every lane's first box, then every lane's second, and so on."""
    longest = max(map(len, lanes))
    return [boxes[turn] for turn in range(longest) for boxes in lanes if turn < len(boxes)]


def everywhere(lanes: int, gap_ms: int) -> Search:
    return Search(boxes=in_turn([lane_boxes(lane, lanes) for lane in range(lanes)]), gap_ms=gap_ms)
