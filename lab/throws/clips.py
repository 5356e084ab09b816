"""Clip files: one throw on each line of JSON, plain or gzipped. Its last frame is the reveal."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from pydantic import BaseModel, ConfigDict, Field

from game_rules.hands.landmarks import LANDMARKS, Points
from game_rules.hands.reading import Move
from game_rules.throws.moves import MOVES
from game_rules.throws.trace import Trace
from lab.hands.poses import Landmarks
from lab.records import read_records

# The motion model is trained to bear a wrong guess at the picture's shape.
_USUAL_SIZE = (640, 480)


class ThrowClip(NamedTuple):
    trace: Trace
    move: Move | None
    person: str | None


class _Record(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, coerce_numbers_to_str=True)


class _Frame(_Record):
    t_ms: float = Field(gt=-1e15, lt=1e15)
    image: Landmarks | None
    world: Landmarks | None = None


class _Line(_Record):
    frames: list[_Frame]
    label: str | None = None
    person: str | None = None
    width: float | None = Field(None, ge=1, le=1e6)
    height: float | None = Field(None, ge=1, le=1e6)

    def clip(self) -> ThrowClip:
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
        return ThrowClip(trace, next((move for move in MOVES if move == label), None), self.person)


def read_clips(path: Path) -> list[ThrowClip]:
    return [line.clip() for line in read_records(path, _Line, "clip")]


def _points(hands: list[Landmarks | None]) -> Points:
    return np.array(hands, dtype=np.float32).reshape(-1, LANDMARKS, 3)
