"""Positions and labels as CSV, read by the code that reads class lists."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from game_rules.errors import UserError
from lab.files import write_whole
from lab.spreadsheets.sheets import first_bytes
from lab.spreadsheets.tables import Row, blaming, read_table, write_table
from lab.video.geometry import Box, Position, Size

MOST_FRAMES = 60_000
"""A longer track would make a file too large to read back."""

_COLUMNS = {
    "frame": ("frame", "frame number", "frame no", "frame index", "frame id"),
    "x": ("x", "centre x", "center x", "cx"),
    "y": ("y", "centre y", "center y", "cy"),
    "box_width": ("box_width",),
    "box_height": ("box_height",),
    "clip_width": ("clip_width",),
    "clip_height": ("clip_height",),
}
_WHEN_AND_WHERE = ["frame", "time_s", "x", "y"]
_TRACK_HEADINGS = [*_WHEN_AND_WHERE, "box_width", "box_height", "source", "score"]
_LABEL_HEADINGS = [*_WHEN_AND_WHERE, "clip_width", "clip_height"]
_LARGEST = {"frame": 100_000_000}
_MOST_PIXELS = 100_000
_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?", re.IGNORECASE)
_THOUSANDS_OR_DECIMALS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")


class PositionFile(NamedTuple):
    boxes: dict[int, Box | None]
    """By frame. A row with neither x nor y says that the ball is absent."""
    clip_size: Size | None

    @property
    def present(self) -> dict[int, Box]:
        return {frame: box for frame, box in self.boxes.items() if box}


def read_positions(path: Path) -> PositionFile:
    with blaming(str(path)):
        rows = read_table(first_bytes(path), _COLUMNS)
        if not any(row.cells.keys() & {"x", "y", "clip_width"} for row in rows):
            raise UserError("it has no positions; give it rows under the headings frame, x and y")
        boxes: dict[int, Box | None] = {}
        for row in rows:
            frame, box = _whole(row, "frame", least=0), _box(row)
            if boxes.setdefault(frame, box) != box:
                raise UserError(f"row {row.number} gives frame {frame} a second place; keep one")
        sizes = {
            Size(_whole(row, "clip_width", least=1), _whole(row, "clip_height", least=1))
            for row in rows
            if "clip_width" in row.cells
        }
        if len(sizes) > 1:
            raise UserError("its rows are from clips of different sizes; keep one clip's rows")
    return PositionFile(dict(sorted(boxes.items())), next(iter(sizes), None))


def is_track(path: Path) -> bool:
    """Whether it begins just as `write_positions` begins a file."""
    start = write_table(_TRACK_HEADINGS, [])
    with path.open("rb") as file:
        return file.read(len(start)) == start


def write_positions(path: Path, track: Mapping[int, Position], times_s: Sequence[float]) -> None:
    rows = (
        [
            *_when_and_where(frame, times_s, box),
            f"{box.width:.1f}",
            f"{box.height:.1f}",
            source,
            "" if score is None else f"{score:.3f}",
        ]
        for frame, (box, source, score) in sorted(track.items())
    )
    write_whole(path, write_table(_TRACK_HEADINGS, rows))


def write_labels(
    path: Path, labels: Mapping[int, Box | None], times_s: Sequence[float], size: Size
) -> None:
    rows = (
        [*_when_and_where(frame, times_s, labels[frame]), *map(str, size)]
        for frame in sorted(labels)
    )
    write_whole(path, write_table(_LABEL_HEADINGS, rows))


def _when_and_where(frame: int, times_s: Sequence[float], box: Box | None) -> list[str]:
    place = [f"{value:.1f}" for value in box.centre] if box else ["", ""]
    return [str(frame), f"{times_s[frame]:.3f}", *place]


def _box(row: Row) -> Box | None:
    if "x" not in row.cells and "y" not in row.cells:
        return None
    sides = [_number(row, side) if side in row.cells else 0 for side in ("box_width", "box_height")]
    if min(sides) < 0:
        raise UserError(f"row {row.number} has a box of less than no size; mend that cell")
    return Box.around(_number(row, "x"), _number(row, "y"), *sides)


def _whole(row: Row, column: str, *, least: int) -> int:
    value = _number(row, column)
    if not value.is_integer() or value < least:
        raise _bad_cell(row, column, f"use a whole number from {least}")
    return int(value)


def _number(row: Row, column: str) -> float:
    """A decimal comma is read too, as half the world's spreadsheets write one."""
    if not (text := row.cells.get(column)):
        raise UserError(f"row {row.number} has no {column}; fill it in, or remove the row")
    if _THOUSANDS_OR_DECIMALS.fullmatch(text):
        raise _bad_cell(row, column, "drop the comma if it marks thousands, or make it a point")
    if not _NUMBER.fullmatch(text):
        raise _bad_cell(row, column, "use a plain number, such as 1234")
    value, largest = float(text.replace(",", ".")), _LARGEST.get(column, _MOST_PIXELS)
    if abs(value) > largest:
        raise _bad_cell(row, column, f"use a number within {largest} of 0")
    return value


def _bad_cell(row: Row, column: str, remedy: str) -> UserError:
    return UserError(f'row {row.number} has "{row.cells[column][:30]}" for {column}; {remedy}')
