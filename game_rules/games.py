"""The list of games. A new game is a package, and a line in each of these."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, TypeAlias

from pydantic import Field

from game_rules.air_art.actions import Award, Begin, Choose, Clear, Guess, PickBrush, Undo
from game_rules.air_art.game import AirArt
from game_rules.air_art.prompts import Bank
from game_rules.air_art.settings import AirArtSettings
from game_rules.air_art.views import SketchpadView, TurnView
from game_rules.finger_maths.actions import Answer, Enter, PickOperation
from game_rules.finger_maths.game import FingerMaths
from game_rules.finger_maths.settings import FingerMathsSettings
from game_rules.finger_maths.views import CalculatorView, Counting, MathsView
from game_rules.game import Game
from game_rules.hands.recogniser import Recogniser
from game_rules.warm_up import Practise

GAMES: Mapping[str, type[Game[Any]]] = {"air-art": AirArt, "finger-maths": FingerMaths}

GameSettings: TypeAlias = Annotated[
    AirArtSettings | FingerMathsSettings, Field(discriminator="game")
]
DEFAULT_SETTINGS: tuple[GameSettings, ...] = (AirArtSettings(), FingerMathsSettings())

StageView: TypeAlias = Annotated[
    TurnView | SketchpadView | MathsView | CalculatorView, Field(discriminator="kind")
]
Cue: TypeAlias = Counting
"""Sent by itself, without waiting for the log."""
Action: TypeAlias = Annotated[Guess | Choose | Begin | Award | Answer, Field(discriminator="type")]
"""Can change a score, so it is logged and replayed."""
Tool: TypeAlias = Annotated[
    PickBrush | Undo | Clear | Practise | Enter | PickOperation, Field(discriminator="type")
]
"""Cannot change a score."""


@dataclass(frozen=True, slots=True)
class Library:
    """What the rooms of one server play with."""

    banks: Mapping[str, Bank]
    recogniser: Recogniser

    def games(self) -> dict[str, Game[Any]]:
        """A set for one room."""
        return {"air-art": AirArt(self.banks), "finger-maths": FingerMaths()}
