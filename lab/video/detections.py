"""What a detector saw in each frame. That is saved, so no frame is ever shown to it twice."""

import hashlib
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import cv2
from cv2.typing import MatLike
from pydantic import BaseModel, ValidationError

from game_rules.errors import UserError
from lab.video.clip import Clip
from lab.video.geometry import Box, Size, resized

LOWEST_THRESHOLD = 0.2


class Detection(NamedTuple):
    label: str
    score: float
    box: Box


Detect = Callable[[MatLike], list[Detection]]


class Letterbox:
    """The black square in which a frame is shown to the detector."""

    def __init__(self, size: Size) -> None:
        self._size = size
        self._shrunk = size.times(size.working_scale)
        self.side = -(-13 * max(self._shrunk) // 10)  # ceil(1.3 * side), safe from float error.
        self._left, self._top = ((self.side - side) // 2 for side in self._shrunk)

    def around(self, picture: MatLike) -> MatLike:
        right = self.side - self._left - self._shrunk.width
        bottom = self.side - self._top - self._shrunk.height
        shrunk = resized(picture, self._size.working_scale)
        return cv2.copyMakeBorder(shrunk, self._top, bottom, self._left, right, cv2.BORDER_CONSTANT)

    def in_frame(self, box: Box) -> Box:
        moved = box.moved(-self._left, -self._top).times(1 / self._size.working_scale)
        return moved.within(Box(0, 0, *self._size))


class _Record(BaseModel):
    clip_sha256: str
    model: str
    frame: int
    found: list[Detection]


class Detections:
    """The model is loaded only if some frame is not on record."""

    def __init__(self, clip: Clip, model: str, path: Path, load: Callable[[str], Detect]) -> None:
        self.runs = 0
        self._path = path
        self._clip = clip
        self._model = model
        self._load = load
        with clip.path.open("rb") as file:
            self._digest = hashlib.file_digest(file, "sha256").hexdigest()
        self._found = {
            record.frame: record.found
            for record in _read_records(path)
            if (record.clip_sha256, record.model) == (self._digest, model)
        }

    def at(self, frame: int) -> list[Detection]:
        if frame not in self._found:
            letterbox = Letterbox(self._clip.size)
            raw = self._detect(letterbox.around(self._clip.picture(frame)))
            placed = [each._replace(box=letterbox.in_frame(each.box)) for each in raw]
            self._save(frame, [each for each in placed if each.box.area])
            self.runs += 1
        return self._found[frame]

    def best_scores(self) -> dict[str, float]:
        found = [each for in_frame in self._found.values() for each in in_frame]
        return {each.label: each.score for each in sorted(found, key=lambda each: each.score)}

    @cached_property
    def _detect(self) -> Detect:
        return self._load(self._model)

    def _save(self, frame: int, found: list[Detection]) -> None:
        """At once, so that an interrupted run carries on where it stopped."""
        self._found[frame] = found
        record = _Record(clip_sha256=self._digest, model=self._model, frame=frame, found=found)
        with self._path.open("a", encoding="utf-8") as file:
            file.write(record.model_dump_json() + "\n")


def choose(found: list[Detection], previous: Box | None) -> Detection | None:
    """The largest to begin with, and then the nearest."""
    if previous:
        return min(found, key=lambda each: each.box.distance(previous), default=None)
    return max(found, key=lambda each: each.box.area, default=None)


def _read_records(path: Path) -> list[_Record]:
    try:
        lines = path.read_bytes().splitlines() if path.exists() else []
        return [_Record.model_validate_json(line) for line in lines if line.strip()]
    except ValidationError:
        raise UserError(
            f"{path} is damaged, or does not hold detections; "
            "delete it, or name another file with --detections."
        ) from None
