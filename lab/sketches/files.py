"""Sketch files: one drawing on each line of JSON, plain or gzipped, as Quick, Draw! has them."""

import zlib
from collections.abc import Collection
from enum import StrEnum
from pathlib import Path
from typing import Annotated, NamedTuple

import numpy as np
from pydantic import BaseModel, Field, field_validator

from game_rules.sketches.tracing import Strokes
from lab.records import read_records, record_files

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

    def sketch(self) -> Sketch:
        strokes = [np.array(axes[:2]).T for axes in self.drawing if axes[0]]
        return Sketch((self.word or "").strip().casefold() or None, strokes)


def read_sketches(path: Path) -> list[Sketch]:
    """The drawings in a file, in a folder of them, or in a data folder's hands/sketches."""
    files = record_files(path, "sketches", ".ndjson", "sketch") if path.is_dir() else [path]
    return [line.sketch() for file in files for line in read_records(file, _Line, "sketch")]
