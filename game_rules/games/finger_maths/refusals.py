"""The game's own reasons for saying no. Its text has a sentence for each."""

from enum import StrEnum, auto


class Reason(StrEnum):
    NEEDS_SCREENS = auto()
