"""The list of games. A new game is a package, and a line in each of these."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, TypeAlias

from pydantic import Field

from game_rules.air_art.actions import (
    Award,
    Begin,
    Choose,
    Clear,
    Guess,
    PickBrush,
    Practise,
    Undo,
)
from game_rules.air_art.game import AirArt
from game_rules.air_art.prompts import Bank
from game_rules.air_art.settings import AirArtSettings
from game_rules.air_art.sketchpad import Sketchpad
from game_rules.air_art.views import SketchpadView, TurnView
from game_rules.game import Game, Stage
from game_rules.hands.recogniser import Recogniser

GAMES: Mapping[str, type[Game[Any]]] = {"air-art": AirArt}

GameSettings: TypeAlias = AirArtSettings
StageView: TypeAlias = Annotated[TurnView | SketchpadView, Field(discriminator="kind")]
Action: TypeAlias = Annotated[Guess | Choose | Begin | Award, Field(discriminator="type")]
"""Can change a score, so it is logged and replayed."""
Tool: TypeAlias = Annotated[PickBrush | Undo | Clear | Practise, Field(discriminator="type")]
"""Cannot change a score."""


@dataclass(frozen=True, slots=True)
class Library:
    """What the rooms of one server play with."""

    banks: Mapping[str, Bank]
    recogniser: Recogniser

    def game(self, name: str) -> Game[Any]:
        games: dict[str, Game[Any]] = {"air-art": AirArt(self.banks)}
        return games[name]


def default_settings() -> GameSettings:
    return AirArtSettings()


def warm_up() -> Stage:
    """What there is to do in the lobby."""
    return Sketchpad()
