"""Lucky Door's settings, and what its pages send and are told."""

from enum import StrEnum, auto
from typing import Literal

from pydantic import Field

from game_rules.model import BaseAction, BaseSettings, BaseView

DOORS = (1, 2, 3)


class DoorSettings(BaseSettings):
    game: Literal["lucky-door"] = "lucky-door"
    rounds: int = Field(default=3, ge=1, le=10)


class PickDoor(BaseAction):
    personal = frozenset({"wish"})
    type: Literal["pick_door"] = "pick_door"
    door: int
    wish: str = Field(default="", max_length=40)


class DoorView(BaseView):
    kind: Literal["lucky-door"] = "lucky-door"
    picked: int | None
    lucky: int | None
    """Null until the round has ended."""


class Reason(StrEnum):
    NO_SUCH_DOOR = auto()
