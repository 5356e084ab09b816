"""Photos of counting hands, and who is held out of training."""

import csv
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from cv2.typing import MatLike
from PIL import ImageOps

from game_rules.errors import UserError
from lab.teaching.pictures import read_picture

COUNTS = ("0", "1", "2", "3", "4", "5")
MOST_PHOTOS = 10_000
FEWEST_TO_SPLIT = 5
"""A source with fewer people than this is held out whole."""

_COLUMNS = ("file", "source", "person", "fingers")
_LONGEST_SIDE = 192


class Photo(NamedTuple):
    pixels: MatLike
    """Square; blue, green and red."""

    source: str
    person: str
    fingers: int


class Split(NamedTuple):
    training: list[Photo]
    validation: list[Photo]
    held_out: list[Photo]


def read_photos(data: Path) -> list[Photo]:
    """The photos that have both a count and a person."""
    places = (data / "hands" / "photos", data / "photos", data)
    index = next((place / "index.csv" for place in places if (place / "index.csv").is_file()), None)
    if not index:
        raise UserError(f"{data} has no photos/index.csv; give a data folder (see docs/lab.md).")
    rows = [row for row in _read_index(index) if row["fingers"] and row["person"]]
    if len(rows) > MOST_PHOTOS:
        raise UserError(f"{index} lists {len(rows):,} photos; keep {MOST_PHOTOS:,} or fewer.")
    return [_photo(index, row) for row in rows]


def split_by_person(photos: Sequence[Photo]) -> Split:
    """60 / 10 / 30, in unbroken runs: an inferred id may split one person between neighbours."""
    people = defaultdict(set)
    for photo in photos:
        people[photo.source].add(photo.person)
    split = Split([], [], [])
    for source, names in people.items():
        count = len(names)
        cuts = [count * 6 // 10, -(-count * 7 // 10)] if count >= FEWEST_TO_SPLIT else [0, 0]
        for part, run in zip(split, map(set, np.split(np.array(sorted(names)), cuts)), strict=True):
            part += [photo for photo in photos if photo.source == source and photo.person in run]
    if not split.training:
        raise UserError(
            f"No source has {FEWEST_TO_SPLIT} people, so nobody can be held out; add more photos."
        )
    return split


def moved(pixels: MatLike, degrees: float, shift: Sequence[float] = (0, 0)) -> MatLike:
    """Turned about its centre, then shifted by a share of its side. The edges are smeared out."""
    side = len(pixels)
    matrix = cv2.getRotationMatrix2D(((side - 1) / 2, (side - 1) / 2), degrees, 1)
    matrix[:, 2] += np.multiply(shift, side)
    return cv2.warpAffine(pixels, matrix, (side, side), borderMode=cv2.BORDER_REPLICATE)


def _read_index(index: Path) -> list[dict[str, str]]:
    try:
        with index.open(encoding="utf-8-sig", newline="") as file:
            rows = csv.DictReader(file, restval="")
            if set(_COLUMNS) <= set(rows.fieldnames or ()):
                return [{column: row[column].strip() for column in _COLUMNS} for row in rows]
    except (UnicodeDecodeError, csv.Error):
        raise UserError(f"{index} is not UTF-8 CSV; save it as CSV UTF-8.") from None
    raise UserError(f"{index} lacks a column; start it with the line {','.join(_COLUMNS)}")


def _photo(index: Path, row: dict[str, str]) -> Photo:
    if row["fingers"] not in COUNTS:
        raise UserError(f"{index} gives {row['file']} {row['fingers']!r} fingers; write 0 to 5.")
    picture = read_picture(index.parent / row["file"], _LONGEST_SIDE)
    square = ImageOps.fit(picture, (min(picture.size), min(picture.size)))
    pixels = cv2.cvtColor(np.asarray(square), cv2.COLOR_RGB2BGR)
    return Photo(pixels, row["source"], row["person"], int(row["fingers"]))
