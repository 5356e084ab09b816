"""The game's own reasons for saying no. Its text has a sentence for each."""

from enum import StrEnum, auto


class Reason(StrEnum):
    RACE_NEEDS_DEVICES = auto()
    TEAM_TOO_SMALL = auto()
    TOO_FEW_PLAYERS = auto()
    GUESS_TOO_LONG = auto()
    ONE_GUESS_AT_A_TIME = auto()
    CAMERA_ONLY = auto()
