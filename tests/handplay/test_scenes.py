import csv
import json

import pytest
from PIL import Image

from benchmarks.scenes import pupils, write_scenes
from tests.support.command_line import handplay


def answers(*arguments):
    output = handplay("evaluate", "scenes", *arguments, "--each").output
    return [json.loads(line) for line in output.splitlines()]


def test_far_hands_are_counted_and_resting_ones_are_not(real_data, tmp_path):
    scenes = real_data / "hands/scenes"
    rows = list(csv.DictReader((scenes / "index.csv").read_text().splitlines()))
    resting = [row for row in rows if row["other_hand_in_view"] == "resting"][2:5]
    chosen = [*resting, next(row for row in rows if row["fingers"] == "8")]
    for number, row in enumerate(chosen):
        (tmp_path / f"{number}.jpg").symlink_to(scenes / row["file"])
    Image.new("RGB", (9, 2000)).save(tmp_path / "empty.png")

    *seen, empty = answers(tmp_path)
    assert empty == {"file": "empty.png", "lanes": [{"fingers": None, "hand": None}]}
    assert [each["lanes"][0]["fingers"] for each in seen] == [2, 2, 2, 8]
    for each, row in zip(seen, resting, strict=False):
        (x, y), (left, top, w, h) = each["lanes"][0]["hand"], (float(row[key]) for key in "xywh")
        assert left < x < left + w
        assert top < y < top + h


def test_each_lane_is_scored_by_its_own_label(real_data, tmp_path):
    first, second, third, fourth = pupils(real_data)[4:8]
    write_scenes([first, second._replace(fingers=3), third, fourth], 4, tmp_path)
    row = handplay("evaluate", "scenes", tmp_path, "--lanes", 4).output.decode().splitlines()[-1]
    assert row.replace("|", " ").split() == ["Labelled", "4", "100.0%", "75.0%", "25.0%", "100.0%"]


@pytest.mark.parametrize(
    ("files", "remedy"),
    [
        ({}, "has no pictures"),
        ({"a.jpg": "text"}, "is not a picture"),
        ({"a.jpg": "", "index.csv": "file,fingers\na.jpg,two"}, "column of numbers"),
    ],
)
def test_a_mistake_gets_one_sentence(tmp_path, files, remedy):
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    assert remedy in handplay("evaluate", "scenes", tmp_path).mistake
