"""The base of every message, setting and event, and the names of the things they count."""

from typing import Literal, TypeAlias

from pydantic import BaseModel, ConfigDict

SeatId: TypeAlias = int
"""One device in a room, with the pupil or pair behind it. Counted from 1 and never reused."""

TeamId: TypeAlias = int
"""Counted from 0."""

Input: TypeAlias = Literal["touch", "camera", "microbit"]
"""How a move was made. Touch stands for mouse and keyboard too."""

Facts: TypeAlias = dict[str, bool | int | float | str | None]
"""What a game wants on record about an input or an outcome."""


class Model(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        use_attribute_docstrings=True,
        json_schema_serialization_defaults_required=True,
        defer_build=True,  # Most models are first needed long after start-up.
    )
