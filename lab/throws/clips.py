"""Clip files: one throw on each line of JSON, plain or gzipped. Its last frame is the reveal."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from game_rules.errors import UserError
from game_rules.hands.landmarks import LANDMARKS, Points
from game_rules.hands.reading import Move
from game_rules.throws.moves import MOVES
from game_rules.throws.trace import Trace
from lab.hands.poses import _Landmarks, _read_text

# The motion model is trained to bear a wrong guess at the picture's shape.
_USUAL_SIZE = (640, 480)


class Clip(NamedTuple):
    trace: Trace
    move: Move | None
    person: str | None


class _Record(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, coerce_numbers_to_str=True)


class _Frame(_Record):
    t_ms: float = Field(gt=-1e15, lt=1e15)
    image: _Landmarks | None
    world: _Landmarks | None = None


class _Line(_Record):
    frames: list[_Frame]
    label: str | None = None
    person: str | None = None
    width: float | None = Field(None, ge=1, le=1e6)
    height: float | None = Field(None, ge=1, le=1e6)

    def clip(self) -> Clip:
        reveal_ms = max((frame.t_ms for frame in self.frames), default=0)
        found = sorted((frame for frame in self.frames if frame.image), key=lambda each: each.t_ms)
        worlds = [frame.world for frame in found]
        trace = Trace(
            # Rounded, so that a frame exactly one lead before the reveal is inside the cutoff.
            np.array([frame.t_ms - reveal_ms for frame in found], dtype=np.float64).round(3),
            _points([frame.image for frame in found]),
            _points(worlds) if found and all(worlds) else None,
            *((self.width, self.height) if self.width and self.height else _USUAL_SIZE),
        )
        label = (self.label or "").strip().casefold()
        return Clip(trace, next((move for move in MOVES if move == label), None), self.person)


def read_clips(path: Path) -> list[Clip]:
    lines = enumerate(_read_text(path).split("\n"), start=1)
    clips = [_parse(line, f"Line {number} of {path}") for number, line in lines if line.strip()]
    if not clips:
        raise UserError(f"{path} is empty; give a file with one clip on each line.")
    return clips


def _parse(line: str, where: str) -> Clip:
    try:
        return _Line.model_validate_json(line).clip()
    except ValidationError as error:
        first = error.errors()[0]
        if not first["loc"]:
            raise UserError(f"{where} is not a JSON object; put one clip on each line.") from None
        problem = f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
        raise UserError(f"{where} is not a clip ({problem}); correct or remove it.") from None


def _points(hands: list[_Landmarks | None]) -> Points:
    return np.array(hands, dtype=np.float32).reshape(-1, LANDMARKS, 3)
