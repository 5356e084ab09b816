"""Pose files: one hand on each line of JSON, plain or gzipped."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, model_validator

from game_rules.hands.landmarks import LANDMARKS, Points, in_square_units
from game_rules.hands.reading import Move
from lab.records import read_records, record_files

_Coordinate = Annotated[float, Field(gt=-1e6, lt=1e6)]
_Point = tuple[_Coordinate, _Coordinate, _Coordinate]
Landmarks = Annotated[list[_Point], Field(min_length=LANDMARKS, max_length=LANDMARKS)]


class Pose(BaseModel):
    """One line of a pose file. A label that is None is unknown; other fields are ignored."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True)

    image: Landmarks | None
    """MediaPipe's image landmarks, or None where it found no hand."""

    width: float | None = Field(None, ge=1, le=1e6)
    height: float | None = Field(None, ge=1, le=1e6)
    source: str | None = None
    person: str | None = None

    fingers: int | None = Field(None, ge=0, le=5)
    raised: tuple[bool, bool, bool, bool, bool] | None = None
    rps: Move | None = None
    pinch: bool | None = None

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if self.image and not (self.width and self.height):
            raise ValueError("landmarks need the picture's width and height")
        if self.raised and self.fingers not in (None, sum(self.raised)):
            raise ValueError("fingers and raised give different counts")
        return self

    @property
    def count(self) -> int | None:
        return sum(self.raised) if self.raised else self.fingers

    @property
    def points(self) -> Points:
        """The image landmarks; all zero, which reads as unsure, where there is no hand."""
        return np.array(self.image or np.zeros((LANDMARKS, 3)), dtype=np.float32)


def square_hands(poses: Sequence[Pose]) -> Points:
    """The poses as one batch for the recogniser."""
    hands = [in_square_units(pose.points, pose.width or 1, pose.height or 1) for pose in poses]
    return np.array(hands, dtype=np.float32).reshape(-1, LANDMARKS, 3)


def read_poses(path: Path) -> list[Pose]:
    return list(read_records(path, Pose, "pose"))


def read_data_folder(folder: Path) -> list[Pose]:
    """Every pose in a folder of pose files, or in a data folder that has one as hands/poses."""
    files = record_files(folder, "poses", ".jsonl", "pose")
    return [pose for file in files for pose in read_poses(file)]
