"""A folder of whole scenes, its labels, and the scores of what was read in them."""

import csv
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from game_rules.errors import UserError
from game_rules.hands.search import Box
from lab.markdown import percentage, table

_PICTURES = {".jpg", ".jpeg", ".png", ".bmp", ".webp"}
_TITLES = {"no": "One hand", "resting": "With a resting hand", "counting": "Two counting hands"}


class LaneAnswer(NamedTuple):
    fingers: int | None
    hand: tuple[float, float] | None
    """The palm that would draw, as fractions of the picture."""


class Label(NamedTuple):
    title: str
    fingers: int
    boxes: list[Box]
    """Of the hands that may draw."""


def pictures_in(folder: Path) -> list[str]:
    """Their paths within the folder, in order."""
    if not folder.is_dir():
        raise UserError(f"There is no folder {folder}; give a folder of pictures.")
    found = [path for path in folder.rglob("*") if path.suffix.lower() in _PICTURES]
    if not found:
        raise UserError(f"{folder} has no pictures; put JPEG or PNG files in it.")
    return sorted(path.relative_to(folder).as_posix() for path in found)


def read_labels(folder: Path) -> dict[tuple[str, int], Label]:
    """By file and lane. With no `lane` column, a file's rows are its lanes from the left."""
    index = folder / "index.csv"
    if not index.is_file():
        return {}
    labels, rows_of_file = {}, Counter[str]()
    try:
        for row in csv.DictReader(index.read_text("utf-8-sig").splitlines()):
            lane = int(row.get("lane") or rows_of_file[row["file"]])
            rows_of_file[row["file"]] += 1
            if row["fingers"]:
                labels[row["file"], lane] = _label(row)
    except KeyError, TypeError, ValueError, csv.Error:
        raise UserError(
            f"{index} cannot be read; give it a `file` column and a `fingers` column of numbers."
        ) from None
    return labels


def summary(
    answers: Iterable[tuple[str, Sequence[LaneAnswer]]], labels: Mapping[tuple[str, int], Label]
) -> str:
    """A row for each kind of scene. A lane that locked nothing is neither right nor wrong."""
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for file, lanes in answers:
        for lane, (fingers, hand) in enumerate(lanes):
            label = labels.get((file, lane))
            tally = tallies[label.title if label else "Not labelled"]
            tally.update(scenes=1, locked=int(fingers is not None))
            if label:
                tally.update(labelled=1, boxed=int(bool(label.boxes)))
                tally["right"] += fingers == label.fingers
                tally["wrong"] += fingers not in (None, label.fingers)
                tally["draws"] += bool(hand and any(_holds(box, *hand) for box in label.boxes))
    rows = [["", "Pupils", "Locked", "Right", "Wrong", "The raised hand draws"]]
    shares = [
        ("locked", "scenes"),
        ("right", "labelled"),
        ("wrong", "labelled"),
        ("draws", "boxed"),
    ]
    rows += [
        [
            title,
            f"{tally['scenes']:,}",
            *(percentage(tally[part], tally[of]) for part, of in shares),
        ]
        for title, tally in sorted(tallies.items())
    ]
    return table(rows)


def _label(row: Mapping[str, str]) -> Label:
    other = row.get("other_hand_in_view", "")
    hands = [hand for hand in (["", "2"] if other == "counting" else [""]) if row.get(f"x{hand}")]
    edges = [[float(row[f"{edge}{hand}"]) for edge in "xywh"] for hand in hands]
    boxes = [(left, top, width, height) for left, top, width, height in edges]
    return Label(_TITLES.get(other, "Labelled"), int(row["fingers"]), boxes)


def _holds(box: Box, x: float, y: float) -> bool:
    left, top, width, height = box
    return left <= x <= left + width and top <= y <= top + height
