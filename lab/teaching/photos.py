"""Photos of counting hands, and who is held out of training."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from cv2.typing import MatLike
from PIL import ImageOps

from game_rules.errors import UserError
from lab.records import data_places
from lab.spreadsheets.sheets import first_bytes
from lab.spreadsheets.tables import blaming, read_table
from lab.teaching.pictures import read_picture

COUNTS = ("0", "1", "2", "3", "4", "5")
MOST_PHOTOS = 10_000
FEWEST_TO_SPLIT = 5
"""A source with fewer people than this is held out whole."""

_COLUMNS = {name: (name,) for name in ("file", "source", "person", "fingers")}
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
    """The photos that have every column filled in."""
    files = (place / "index.csv" for place in data_places(data, "photos"))
    index = next((file for file in files if file.is_file()), None)
    if not index:
        raise UserError(f"{data} has no photos/index.csv; give a data folder (see docs/lab.md).")
    with blaming(str(index)):
        rows = read_table(first_bytes(index), _COLUMNS)
    if len(rows) > MOST_PHOTOS:
        raise UserError(f"{index} lists {len(rows):,} photos; keep {MOST_PHOTOS:,} or fewer.")
    photos = [_photo(index, row.cells) for row in rows if len(row.cells) == len(_COLUMNS)]
    if not photos:
        raise UserError(f"{index} has no full row; give each photo a {', '.join(_COLUMNS)}.")
    return photos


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


def _photo(index: Path, row: dict[str, str]) -> Photo:
    if row["fingers"] not in COUNTS:
        raise UserError(f"{index} gives {row['file']} {row['fingers']!r} fingers; write 0 to 5.")
    picture = read_picture(index.parent / row["file"], _LONGEST_SIDE)
    square = ImageOps.fit(picture, (min(picture.size), min(picture.size)))
    pixels = cv2.cvtColor(np.asarray(square), cv2.COLOR_RGB2BGR)
    return Photo(pixels, row["source"], row["person"], int(row["fingers"]))
