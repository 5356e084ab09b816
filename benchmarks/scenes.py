"""Pastes people side by side, as a 720p camera sees pupils who stand 2 m away.

HANDPLAY_DATA=FOLDER python -m benchmarks.scenes OUTPUT [LANES]
handplay evaluate scenes OUTPUT --lanes LANES
"""

import csv
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from PIL import Image

WIDTH, HEIGHT = 1280, 720
HAND_PX = (65, 95)
"""A child's hand and an adult's, 2 m from a camera that sees 65 degrees across."""
MOST_ENLARGED = 1.5


class Pupil(NamedTuple):
    picture: Image.Image
    """Scaled for the distance."""
    hand: tuple[float, float, float, float]
    """The raised hand's left, top, width and height in that picture's pixels."""
    place: tuple[float, float]
    """Where the hand is to be, as fractions of the lane."""
    fingers: int


def pupils(data: Path) -> list[Pupil]:
    """One for each person whose hand is large enough in their picture to stay sharp."""
    folder, chance, found = data / "hands/scenes", Random(0), []
    for row in csv.DictReader((folder / "index.csv").read_text().splitlines()):
        picture = Image.open(folder / row["file"])
        x, y, w, h = (float(row[edge]) for edge in "xywh")
        scale = chance.uniform(*HAND_PX) / (h * picture.height)
        if row["source"] == "hagrid" and scale <= MOST_ENLARGED:
            width, height = round(picture.width * scale), round(picture.height * scale)
            hand = x * width, y * height, w * width, h * height
            place = min(max(x + w / 2, 0.2), 0.8), chance.uniform(0.2, 0.55)
            found.append(Pupil(picture.resize((width, height)), hand, place, int(row["fingers"])))
    return found


def side_by_side(row: Sequence[Pupil]) -> Image.Image:
    scene, lane_px = Image.new("RGB", (WIDTH, HEIGHT)), WIDTH // len(row)
    for lane, pupil in enumerate(row):
        strip = Image.new("RGB", (lane_px, HEIGHT), "grey")
        strip.paste(pupil.picture, _corner(pupil, lane_px))
        scene.paste(strip, (lane * lane_px, 0))
    return scene


def write_scenes(people: Sequence[Pupil], lanes: int, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    rows: list[list[object]] = [["file", "lane", "fingers", "x", "y", "w", "h"]]
    lane_px = WIDTH // lanes
    for first in range(0, len(people) - lanes + 1, lanes):
        name, row = f"{first:03}.jpg", people[first : first + lanes]
        side_by_side(row).save(folder / name, quality=90)
        for lane, pupil in enumerate(row):
            (left, top), (x, y, w, h) = _corner(pupil, lane_px), pupil.hand
            box = (lane * lane_px + left + x) / WIDTH, (top + y) / HEIGHT, w / WIDTH, h / HEIGHT
            rows.append([name, lane, pupil.fingers, *box])
    with (folder / "index.csv").open("w", newline="") as index:
        csv.writer(index).writerows(rows)


def _corner(pupil: Pupil, lane_px: int) -> tuple[int, int]:
    (x, y, w, h), (across, down) = pupil.hand, pupil.place
    return round(across * lane_px - x - w / 2), round(down * HEIGHT - y - h / 2)


if __name__ == "__main__":
    output, lanes = [*sys.argv[1:], "4"][:2]
    write_scenes(pupils(Path(os.environ["HANDPLAY_DATA"])), int(lanes), Path(output))
