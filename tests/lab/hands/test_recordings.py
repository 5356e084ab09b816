"""The bundled recogniser on moving hands that are no part of its training."""

import gzip
import json
from pathlib import Path

import numpy as np
import pytest

from game_rules.hands.landmarks import in_square_units
from game_rules.hands.reading import Reading
from game_rules.hands.recogniser import Recogniser


def read_clips(real_data: Path, name: str, label: str | None = None) -> list[Reading]:
    with gzip.open(real_data / "hands" / "sequences" / f"{name}.jsonl.gz") as file:
        clips = [clip for clip in map(json.loads, file) if label in (None, clip["label"])]
    hands = [
        in_square_units(np.float32(frame["image"]), clip["width"] or 640, clip["height"] or 480)
        for clip in clips
        for frame in clip["frames"]
        if frame["image"]
    ]
    return Recogniser.bundled().read(np.array(hands))


@pytest.fixture(scope="module")
def exercises(real_data: Path) -> list[Reading]:
    """One hand folds each finger in turn, makes a fist, then touches its thumb to each finger."""
    return read_clips(real_data, "dex-retargeting")


def test_a_held_pinch_never_flickers(exercises: list[Reading]) -> None:
    assert all(frame.is_pinch and frame.palm < 0.6 for frame in exercises[310:334])


def test_the_thumb_on_another_finger_is_no_pinch(exercises: list[Reading]) -> None:
    assert max(frame.pinch for frame in exercises[336:600]) < 0.3


def test_a_held_fist_is_rock_and_no_pinch(exercises: list[Reading]) -> None:
    fists = exercises[258:278] + exercises[610:]
    assert all(frame.move == "rock" and frame.pinch < 0.3 for frame in fists)


@pytest.mark.parametrize(("finger", "start"), [(0, 17), (1, 62), (2, 108), (3, 158)])
def test_one_folded_finger_is_seen(exercises: list[Reading], finger: int, start: int) -> None:
    for frame in exercises[start : start + 10]:
        assert [raised < 0.5 for raised in frame.raised] == [each == finger for each in range(5)]


@pytest.mark.parametrize(
    ("name", "label"), [("kairess-gestures", None), ("meacham-rps-held", "rock")]
)
def test_waving_and_fists_seldom_pinch(real_data: Path, name: str, label: str | None) -> None:
    frames = read_clips(real_data, name, label)
    assert np.mean([frame.is_pinch for frame in frames]) <= 0.01
