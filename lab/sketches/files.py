"""Sketch files: one drawing on each line of JSON, plain or gzipped, as Quick, Draw! has them."""

import zlib
from collections.abc import Collection, Sequence
from enum import StrEnum
from pathlib import Path
from typing import Annotated, NamedTuple

import numpy as np
from pydantic import BaseModel, Field, ValidationError, field_validator

from game_rules.errors import UserError
from game_rules.sketches.tracing import Strokes
from lab.hands.poses import _read_text

_Axis = list[Annotated[float, Field(gt=-1e15, lt=1e15)]]
_HELD_OUT_PERCENT = 8


class Part(StrEnum):
    TRAINING = "training"
    TUNING = "tuning"
    TEST = "test"


class Sketch(NamedTuple):
    word: str | None
    strokes: Strokes

    def part(self, words: Collection[str]) -> Part:
        """The same in any file and any order.

        A drawing of one of `words` is placed by its ink. Others are placed by their word, so that
        what is held out is as new to the guesser as a child's own idea.
        """
        if self.word is None or self.word in words:
            key = b"".join(stroke.astype("<f8").tobytes() for stroke in self.strokes)
        else:
            key = self.word.encode()
        place = zlib.crc32(key) % 100 // _HELD_OUT_PERCENT
        return {0: Part.TEST, 1: Part.TUNING}.get(place, Part.TRAINING)


class _Line(BaseModel):
    word: str | None = None
    drawing: list[list[_Axis]]
    """Each stroke is its xs, its ys and, in Quick, Draw!'s raw files, its times."""

    @field_validator("drawing")
    @classmethod
    def _has_pairs(cls, drawing: list[list[_Axis]]) -> list[list[_Axis]]:
        if not all(len(axes) in (2, 3) and len(axes[0]) == len(axes[1]) for axes in drawing):
            raise ValueError("a stroke is a list of x and an equally long list of y")
        return drawing


def read_sketches(path: Path) -> list[Sketch]:
    """The drawings in a file, in a folder of them, or in a data folder's hands/sketches."""
    sketches = [
        _parse(line, f"Line {number} of {file}")
        for file in (_files_in(path) if path.is_dir() else [path])
        for number, line in enumerate(_read_text(file).split("\n"), start=1)
        if line.strip()
    ]
    if not sketches:
        raise UserError(f"{path} is empty; give a file with one drawing on each line.")
    return sketches


def _files_in(folder: Path) -> Sequence[Path]:
    for place in (folder / "hands" / "sketches", folder / "sketches", folder):
        if files := sorted([*place.glob("*.ndjson"), *place.glob("*.ndjson.gz")]):
            return files
    raise UserError(f"{folder} has no sketch files; give a folder of .ndjson or .ndjson.gz files.")


def _parse(text: str, where: str) -> Sketch:
    try:
        line = _Line.model_validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        if first["type"] in ("json_invalid", "model_type"):
            raise UserError(f"{where} is not a JSON object; put one drawing on a line.") from None
        problem = f"{first['loc'][0]}: {first['msg'].removeprefix('Value error, ')}"
        raise UserError(f"{where} is not a sketch ({problem}); correct or remove it.") from None
    strokes = [np.array(axes[:2]).T for axes in line.drawing if axes[0]]
    return Sketch((line.word or "").strip().casefold() or None, strokes)
