"""Three ways to follow a ball: by colour, by colour with a detector's help, or by detector."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from lab.progress import with_progress
from lab.video.clip import Clip
from lab.video.colour import Colour, find_blobs
from lab.video.detections import Detection, Detections, choose
from lab.video.geometry import Box, FoundBy, Position, Size, resized
from lab.video.patch_paths import ball_among, link
from lab.video.timeline import LONGEST_BRIDGE_S, Looks, sample_frames

_GLANCES = 15
_GLANCE_SIZE = Size(480, 480)
# While the ball stays lost, the detector is asked less and less often.
_FIRST_WAIT_S = 0.5
_LONGEST_WAIT_S = 4


@dataclass(frozen=True, slots=True)
class Finder:
    detections: Detections
    label: str
    threshold: float

    def at(self, frame: int, previous: Box | None = None) -> Detection | None:
        wanted = [
            each
            for each in self.detections.at(frame)
            if each.label.casefold() == self.label.casefold() and each.score >= self.threshold
        ]
        return choose(wanted, previous)


def moving_colour(clip: Clip) -> Colour | None:
    glances = set(np.linspace(0, len(clip) - 1, _GLANCES, dtype=int).tolist())
    scale = min(1, clip.size.scale_to_fit(_GLANCE_SIZE))
    frames = with_progress(sorted(glances), "Choosing a colour")
    return Colour.that_moves([resized(clip.picture(frame), scale) for frame in frames])


def by_colour(clip: Clip, colour: Colour, seeds: Mapping[int, Box]) -> Looks:
    found = _follow(clip, colour, seeds, range(len(clip)), "Following the colour")
    return {frame: found.get(frame) for frame in range(len(clip))}


def by_colour_and_detector(clip: Clip, finder: Finder) -> Looks:
    """The detector shows the colour tracker what to follow, and is asked again if that is lost."""
    track: dict[int, Position] = {}
    due_s, wait_s, colour_has_worked = 0.0, _FIRST_WAIT_S, False
    for frame in with_progress(sample_frames(clip.times_s), "Looking for the ball"):
        time_s = clip.times_s[frame]
        if frame in track:
            due_s, wait_s = time_s + LONGEST_BRIDGE_S, _FIRST_WAIT_S
        if time_s < due_s:
            continue
        due_s, wait_s = time_s + wait_s, min(2 * wait_s, _LONGEST_WAIT_S)
        if not (seed := finder.at(frame)):
            continue
        colour, seeds = Colour.inside(seed.box, clip.picture(frame)), {frame: seed.box}
        # A colour is first tried nearby, so that the work grows no faster than the clip.
        found = _follow(clip, colour, seeds, _frames_around(clip, time_s))
        if found and not colour_has_worked and len(_frames_around(clip, time_s)) < len(clip):
            found = _follow(clip, colour, seeds, range(len(clip)))
        colour_has_worked |= bool(found)
        track = found | track | {frame: _detected(seed)}
    return {frame: track.get(frame) for frame in range(len(clip))}


def by_detector(clip: Clip, finder: Finder) -> Looks:
    """The classic way: the detector sees every sample, and colour fills in its misses."""
    looks: dict[int, Position | None] = {}
    previous = None
    for frame in with_progress(sample_frames(clip.times_s), "Detecting"):
        found = finder.at(frame, previous)
        looks[frame], previous = (_detected(found), found.box) if found else (None, None)
    hits = {frame: position for frame, position in looks.items() if position}
    if not hits or len(hits) == len(looks):
        return looks
    surest = max(hits, key=lambda frame: hits[frame].score or 0)
    colour = Colour.inside(hits[surest].box, clip.picture(surest))
    fills = by_colour(clip, colour, {frame: hit.box for frame, hit in hits.items()})
    return {frame: position or fills[frame] for frame, position in looks.items()}


def _follow(
    clip: Clip, colour: Colour, seeds: Mapping[int, Box], span: range, title: str | None = None
) -> dict[int, Position]:
    frames = with_progress(clip.frames(span), title, len(span)) if title else clip.frames(span)
    seen = ((frame, find_blobs(picture, colour)) for frame, picture in frames)
    ball = ball_among(link(seen, clip.times_s, clip.size.diagonal), seeds)
    return {frame: Position(box, FoundBy.COLOUR) for frame, box in ball.items()}


def _frames_around(clip: Clip, time_s: float) -> range:
    first = bisect_left(clip.times_s, time_s - _LONGEST_WAIT_S)
    return range(first, bisect_right(clip.times_s, time_s + _LONGEST_WAIT_S))


def _detected(detection: Detection) -> Position:
    return Position(detection.box, FoundBy.DETECTOR, detection.score)
