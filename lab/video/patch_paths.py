"""Tells the ball from other things of its colour.

Every patch is followed from frame to frame, as a path. There is one ball, so whatever is in
sight together with it is a decoy, and stays one while the ball is hidden.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from statistics import fmean, median

from lab.video.colour import Blob
from lab.video.geometry import Box
from lab.video.timeline import LONGEST_BRIDGE_S

_FIRST_STEP = 0.12
"""How far a patch of unknown speed may go in a frame, as a share of the diagonal."""
_SIZE_FACTOR = 2.5
_LEAST_ROUNDNESS = 0.65
"""As a share of the ball's. Speed smears a ball, so this is generous."""
_STILL_MEMORY_S = 3
_FEWEST_FRAMES = 3
_LEAST_OVERLAP = 1 / 3


class PatchPath:
    def __init__(self, frame: int, time_s: float, blob: Blob) -> None:
        self.blobs = {frame: blob}
        self.moved = False
        self._first = self._box = blob.box
        self._seen_s = time_s
        self._velocity = (0.0, 0.0)

    def add(self, frame: int, time_s: float, blob: Blob) -> None:
        (x, y), (new_x, new_y) = self._box.centre, blob.box.centre
        step_s = time_s - self._seen_s
        self._velocity = ((new_x - x) / step_s, (new_y - y) / step_s)
        self.blobs[frame], self._box, self._seen_s = blob, blob.box, time_s
        self.moved |= blob.box.distance(self._first) > blob.box.longer_side

    def is_awaited(self, time_s: float) -> bool:
        """What stands still is remembered for longer, as the ball may be passing in front."""
        settled = not self.moved and len(self.blobs) >= _FEWEST_FRAMES
        return time_s - self._seen_s <= (_STILL_MEMORY_S if settled else LONGEST_BRIDGE_S)

    def surprise(self, box: Box, time_s: float, step_s: float, diagonal: float) -> float:
        """How unlike its next patch a box is: infinite if it cannot be that."""
        unseen_s = time_s - self._seen_s
        expected = self._box.moved(*(speed * unseen_s * self.moved for speed in self._velocity))
        reach = self._box.longer_side
        if self.moved:  # A bounce puts it two steps from a straight line.
            reach += 2 * math.hypot(*self._velocity) * step_s
        elif unseen_s <= step_s:
            reach += _FIRST_STEP * diagonal
        distance, growth = expected.distance(box), _growth(self._box.longer_side, box.longer_side)
        return distance / reach + growth / 2 if distance <= reach and growth <= 1 else math.inf

    def matches(self, frame: int, seed: Box) -> bool:
        """A seed is a detector's box, or a point that the user gave."""
        if not (blob := self.blobs.get(frame)):
            return False
        return blob.box.iou(seed) >= _LEAST_OVERLAP if seed.area else blob.box.holds(*seed.centre)

    @property
    def side(self) -> float:
        return median(blob.box.longer_side for blob in self.blobs.values())

    @property
    def roundness(self) -> float:
        return fmean(blob.roundness for blob in self.blobs.values())

    @property
    def likeness(self) -> tuple[bool, float]:
        """A ball moves. It goes far, and is round and not a speck."""
        travel = sum(a.box.distance(b.box) for a, b in pairwise(self.blobs.values()))
        return self.moved, (travel + self.side) * self.roundness**4 * self.side

    def looks_like(self, other: PatchPath) -> bool:
        round_enough = self.roundness >= _LEAST_ROUNDNESS * other.roundness
        return round_enough and _growth(self.side, other.side) <= 1


def link(
    seen: Iterable[tuple[int, list[Blob]]], times_s: Sequence[float], diagonal: float
) -> list[PatchPath]:
    ended: list[PatchPath] = []
    awaited: list[PatchPath] = []
    for frame, blobs in seen:
        time_s = times_s[frame]
        step_s = time_s - times_s[max(0, frame - 1)]
        pairs = sorted(
            (path.surprise(blob.box, time_s, step_s, diagonal), which, place)
            for which, path in enumerate(awaited)
            for place, blob in enumerate(blobs)
        )
        unclaimed = dict(enumerate(blobs))
        for surprise, which, place in pairs:
            if surprise < math.inf and place in unclaimed and frame not in awaited[which].blobs:
                awaited[which].add(frame, time_s, unclaimed.pop(place))
        awaited += [PatchPath(frame, time_s, blob) for blob in unclaimed.values()]
        ended += [path for path in awaited if not path.is_awaited(time_s)]
        awaited = [path for path in awaited if path.is_awaited(time_s)]
    return ended + awaited


def ball_among(paths: Sequence[PatchPath], seeds: Mapping[int, Box]) -> dict[int, Box]:
    """The ball's box by frame. Nothing, if there are seeds and this colour shows none of them."""
    ranked = sorted(paths, key=lambda path: path.likeness, reverse=True)
    lasting = [path for path in ranked if len(path.blobs) >= _FEWEST_FRAMES]
    seeded = [s for s in ranked if any(s.matches(n, seeds[n]) for n in s.blobs if n in seeds)]
    if not (certain := seeded if seeds else lasting[:1]):
        return {}
    likely = [path for path in lasting if path.moved and path.looks_like(certain[0])]
    ball: dict[int, Box] = {}
    for path in (*certain, *likely):
        # For a moment a ball can be two patches, as when it passes behind a post.
        if sum(frame in ball for frame in path.blobs) < min(len(path.blobs) / 2, 5):
            for frame, blob in path.blobs.items():
                ball.setdefault(frame, blob.box)
    return ball


def _growth(side: float, other_side: float) -> float:
    """0 for equal sizes, and 1 at the most that one ball's are taken to differ."""
    return abs(math.log(side / other_side, _SIZE_FACTOR))
