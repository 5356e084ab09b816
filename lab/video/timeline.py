"""Which frames to look at, and what may be said of the frames between them."""

import math
from bisect import bisect_left
from collections.abc import Mapping, Sequence

from lab.video.geometry import Box, FoundBy, Position, Size

SAMPLE_HZ = 10
LONGEST_BRIDGE_S = 0.3
HOLD_S = 0.101
# Some files round their times to a millisecond.
_ROUNDING_S = 0.0006

Looks = Mapping[int, Position | None]
"""Each frame that was looked at, in order, with None for a miss."""


def sample_frames(times_s: Sequence[float], hz: float = SAMPLE_HZ) -> list[int]:
    """The first frame of each interval, and the last frame of all."""
    firsts: dict[int, int] = {}
    for frame, time_s in enumerate(times_s):
        firsts.setdefault(math.floor((time_s + _ROUNDING_S) * hz), frame)
    return sorted({*firsts.values(), len(times_s) - 1})


def smoothed(looks: Looks, alpha: float) -> Looks:
    """alpha * previous + (1 - alpha) * new. A miss starts it afresh."""
    result: dict[int, Position | None] = {}
    previous: Position | None = None
    for frame, new in looks.items():
        if previous and new:
            new = new._replace(box=new.box.towards(previous.box, alpha))
        result[frame] = previous = new
    return result


def filled(looks: Looks, times_s: Sequence[float]) -> dict[int, Position]:
    """A position for every frame that has one, or lies close enough to one."""
    track = {frame: position for frame, position in looks.items() if position}
    seen = list(track)
    for before, after in zip(seen, [*seen[1:], len(times_s)], strict=False):
        box = track[before].box
        gap_s = times_s[after] - times_s[before] if after in track else math.inf
        for frame in range(before + 1, after):
            since_s = times_s[frame] - times_s[before]
            if gap_s <= LONGEST_BRIDGE_S + _ROUNDING_S:
                between = box.towards(track[after].box, since_s / gap_s)
                track[frame] = Position(between, FoundBy.INTERPOLATED)
            elif since_s < HOLD_S and frame not in looks:
                track[frame] = Position(box, FoundBy.HELD)
            else:
                break
    return dict(sorted(track.items()))


def fitted(boxes: Mapping[int, Box], made_on: Size, clip: Size) -> dict[int, Box]:
    """From a picture of another size, made as large as will fit and centred."""
    scale = made_on.scale_to_fit(clip)
    margins = [(room - side * scale) / 2 for room, side in zip(clip, made_on, strict=True)]
    return {frame: box.times(scale).moved(*margins) for frame, box in boxes.items()}


def retimed(boxes: Mapping[int, Box], fps: float, times_s: Sequence[float]) -> dict[int, Box]:
    """From frames at another rate. A missing row still leaves a gap, however brief it was."""
    rows, result, last_row = sorted(boxes), {}, None
    for frame, time_s in enumerate(times_s):
        row = math.floor((time_s + _ROUNDING_S) * fps)
        unbroken = last_row is None or (
            bisect_left(rows, row) - bisect_left(rows, last_row) == row - last_row
        )
        if (box := boxes.get(row)) and unbroken:
            result[frame] = box.towards(boxes.get(row + 1, box), time_s * fps - row)
        last_row = row if frame in result else None
    return result
