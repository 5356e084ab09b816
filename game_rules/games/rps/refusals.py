"""The game's own reasons for saying no. Its text has a sentence for each."""

from enum import StrEnum, auto


class Reason(StrEnum):
    HAND_IS_WATCHED = auto()
    NO_TRAINEE = auto()
    TOO_FEW_SIDES = auto()
