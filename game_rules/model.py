"""The base of every message, setting and event, and the names of the things they count."""

from typing import Any, ClassVar, Literal, Self

from pydantic import BaseModel, ConfigDict, Field

type SeatId = int
"""One device in a room, with the pupil or pair behind it. Counted from 1 and never reused."""

type TeamId = int
"""Counted from 0."""

type Input = Literal["touch", "camera", "microbit"]
"""How a move was made. Touch stands for mouse and keyboard too."""

type Facts = dict[str, bool | int | float | str | None]
"""What a game wants on record about an input or an outcome."""


class Model(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        use_attribute_docstrings=True,
        json_schema_serialization_defaults_required=True,
        defer_build=True,  # Most models are first needed long after start-up.
    )


class BaseAction(Model):
    """An input to a round, which the log keeps."""

    personal: ClassVar[frozenset[str]]
    """The fields that hold what someone typed. Forgetting and pseudonyms follow from this."""

    @classmethod
    def __pydantic_init_subclass__(cls, **options: Any) -> None:
        if not hasattr(cls, "personal") or not cls.personal <= cls.model_fields.keys():
            raise TypeError(f"{cls.__name__} must say which of its fields are personal.")

    def sent_over(self, link_delay_ms: int) -> Self:
        """An action that claims a time of its own notes here how slow its link was found to be."""
        return self


class TimedAction(BaseAction):
    """A move whose points can depend on when it was made."""

    personal = frozenset()
    made_ms: int | None = Field(default=None, exclude_if=lambda made_ms: made_ms is None)
    """On the round's clock. It is believed only as far as the link was found to be behind."""


NOTHING_PERSONAL: frozenset[str] = frozenset()


class BaseTool(Model):
    """An input to a stage that cannot change a score, and so is not replayed."""


class BaseSettings(Model):
    """What a teacher can choose in a game."""

    game: str
    rounds: int


class BaseView(Model):
    """What the pages are told about a stage, or about how a game ended."""

    about_classmates: ClassVar[frozenset[str]] = frozenset()
    """Fields, at any depth, that only tell a player what others did, so may be a moment late."""

    kind: str


class BaseEvent(Model):
    personal: ClassVar[frozenset[str]] = frozenset()
    """Fields that are stored apart. Each has a default, for when it has been erased."""


class RoundNote(BaseEvent):
    """A game's own event, about the round that is on the pages."""

    round: int = 0
    """Filled in by the room."""
