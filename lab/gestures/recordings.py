"""Motion files: one accelerometer recording on each line of JSON, plain or gzipped."""

import unicodedata
from pathlib import Path
from typing import Annotated

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field, field_validator

from lab.records import read_records

Sample = tuple[int, int, int]

RATE_HZ = 50
SENSOR_RANGE_MG = 4000
NOT_A_GESTURE = ("rest", "none")
"""Labels that never fire: holding still, and everyday movement."""

_MilliG = Annotated[float, Field(gt=-1e6, lt=1e6)]


class Recording(BaseModel):
    """One line of a motion file. Other fields are ignored."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True)

    samples: list[tuple[_MilliG, _MilliG, _MilliG]] = Field(min_length=1)
    rate_hz: float = Field(RATE_HZ, ge=5, le=10_000)
    person: str | None = None
    label: str | None = None

    @field_validator("person", "label")
    @classmethod
    def _tidy(cls, name: str | None) -> str | None:
        """Names that look the same are the same, and an empty one is no name."""
        return unicodedata.normalize("NFC", name or "").strip() or None

    @property
    def is_gesture(self) -> bool:
        return fires(self.label)

    def evenly_sampled(self) -> NDArray[np.float64]:
        """In milli-g, every 20 ms."""
        samples = np.array(self.samples)
        at = np.arange(0, len(samples) - 1 + 1e-6, self.rate_hz / RATE_HZ)
        return np.stack([np.interp(at, np.arange(len(axis)), axis) for axis in samples.T], axis=1)

    def at_50_hz(self) -> list[Sample]:
        """As a controller's sensor would give it: whole numbers, within its range."""
        clipped = np.clip(np.rint(self.evenly_sampled()), -SENSOR_RANGE_MG, SENSOR_RANGE_MG)
        return [(x, y, z) for x, y, z in clipped.astype(int).tolist()]


def fires(label: str | None) -> bool:
    return label is not None and label.lower() not in NOT_A_GESTURE


def read_recordings(path: Path) -> list[Recording]:
    return list(read_records(path, Recording, "recording"))
