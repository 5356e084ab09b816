import math
from collections import Counter

import cv2
import numpy as np
import pytest

from lab.video.clip import Clip
from lab.video.colour import Colour
from lab.video.detections import Detection, Detections
from lab.video.geometry import Box
from lab.video.scoring import score
from lab.video.timeline import filled
from lab.video.tracking import Finder, by_colour, by_colour_and_detector, by_detector, moving_colour
from tests.lab.video.scenes import BLUE, GAP, ORANGE, RADIUS, true_centre, write_clip, yard


def assert_on_path(looks, clip, path=true_centre):
    track = {frame: position.box for frame, position in filled(looks, clip.times_s).items()}
    truth = {frame: path(frame) and Box(*path(frame)) for frame in looks}
    result = score(track, truth, clip.size)
    assert result.misses == result.false_detections == 0
    assert result.centre_error < 0.01


def sources(looks):
    return Counter(position.source for position in looks.values() if position)


def test_the_ball_is_followed_through_a_gap_and_past_a_larger_decoy(yard_clip):
    clip = Clip(yard_clip)
    colour = moving_colour(clip)
    assert colour == pytest.approx(ORANGE, abs=15)
    assert_on_path(by_colour(clip, colour, {}), clip)


@pytest.mark.parametrize(
    ("decoy", "seeds"),
    [
        pytest.param(lambda f: (150, 30) if f in GAP else None, {}, id="only in the gap"),
        pytest.param(lambda f: (300 - f / 2, 30), {}, id="drifting"),
        pytest.param(lambda f: (300 - 3 * f, 30), {60: Box(*true_centre(60))}, id="moving"),
    ],
)
def test_harder_decoys(tmp_path, decoy, seeds):
    clip = Clip(write_clip(tmp_path / "a.mp4", yard(decoy=decoy)))
    assert_on_path(by_colour(clip, Colour.named("orange"), seeds), clip)


def test_a_ball_that_crosses_a_decoy_is_lost_only_while_they_touch(tmp_path):
    clip = Clip(write_clip(tmp_path / "a.mp4", yard(decoy=lambda _: true_centre(58))))
    looks = by_colour(clip, Colour.named("orange"), {})
    assert_on_path({frame: looks[frame] for frame in looks if abs(frame - 58) > 6}, clip)


def test_a_white_ball_is_followed_from_a_point_on_it(tmp_path):
    def path(frame):
        return 30 + 12 * frame, 120

    pictures = yard(path, frames=15, colour=lambda _: (245, 245, 245))
    clip, seed = Clip(write_clip(tmp_path / "a.mp4", pictures)), Box(*path(4))
    assert_on_path(by_colour(clip, Colour.inside(seed, clip.picture(4)), {4: seed}), clip, path)


def finder(clip, folder, threshold=0.5, score_at=lambda x: 0.9):
    """In place of a network, something that knows the scene: it finds discs of the ball's size."""

    def detect(square):
        vivid = cv2.inRange(cv2.cvtColor(square, cv2.COLOR_BGR2HSV), (0, 190, 180), (180, 255, 255))
        boxes = [
            Box(*map(int, each[:4])) for each in cv2.connectedComponentsWithStats(vivid)[2][1:]
        ]
        return [
            Detection(
                "sports ball" if box.width < 2.4 * RADIUS else "orange", score_at(box.left), box
            )
            for box in boxes
            if box.width > RADIUS
        ]

    records = Detections(clip, "scripted", folder / "d.jsonl", lambda _: detect)
    return Finder(records, "sports ball", threshold)


def test_the_detector_only_seeds_the_colour_tracker(tmp_path, yard_clip):
    clip = Clip(yard_clip)
    looks = by_colour_and_detector(clip, found := finder(clip, tmp_path))
    assert_on_path(looks, clip)
    assert sources(looks) == {"detector": 1, "colour": 59}
    assert found.detections.runs == 2  # Once to begin, and once in the gap.


def test_the_detector_recovers_a_ball_whose_colour_has_changed(tmp_path):
    pictures = yard(colour=lambda frame: ORANGE if frame < 40 else BLUE)
    clip = Clip(write_clip(tmp_path / "a.mp4", pictures))
    looks = by_colour_and_detector(clip, finder(clip, tmp_path))
    assert_on_path(looks, clip)
    assert sources(looks)["detector"] == 2


def test_the_detector_is_asked_ever_less_while_there_is_no_ball(tmp_path):
    times_ms = list(range(0, 12_000, 100))
    pictures = [np.zeros((16, 16, 3), np.uint8)] * len(times_ms)
    clip = Clip(write_clip(tmp_path / "a.mp4", pictures, times_ms=times_ms))
    assert not any(by_colour_and_detector(clip, found := finder(clip, tmp_path)).values())
    assert found.detections.runs == 6


def test_at_10_hz_colour_fills_the_misses_and_a_new_threshold_needs_no_run(tmp_path, yard_clip):
    clip = Clip(yard_clip)
    first = finder(clip, tmp_path, score_at=lambda x: 0.9 if x < 200 else 0.3)
    looks = by_detector(clip, first)
    assert first.detections.runs == len(looks) == math.ceil(len(clip) / 3) + 1
    assert sources(looks) == {"detector": 10, "colour": 11}
    assert_on_path(looks, clip)

    again = finder(clip, tmp_path, threshold=0.25)
    assert sources(by_detector(clip, again)) == {"detector": 21}
    assert again.detections.runs == 0
