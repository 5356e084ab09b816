"""The list of games. A new game is a package, and a line in each of these."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, TypeAlias

from pydantic import Field

from game_rules.game import Arrive, Game, Presence, Stop
from game_rules.games.air_art import actions as air_art
from game_rules.games.air_art.game import AirArt
from game_rules.games.air_art.settings import AirArtSettings
from game_rules.games.air_art.views import GuessHeard, SketchpadView, TurnView
from game_rules.games.finger_maths import actions as finger_maths
from game_rules.games.finger_maths.game import FingerMaths
from game_rules.games.finger_maths.settings import FingerMathsSettings
from game_rules.games.finger_maths.views import CalculatorView, Counting, MathsView
from game_rules.games.rps import actions as rps
from game_rules.games.rps import views as rps_views
from game_rules.games.rps.beat_the_machine import BeatTheMachine
from game_rules.games.rps.commitment import Commitment
from game_rules.games.rps.duel import Duel
from game_rules.games.rps.settings import DuelSettings, MachineSettings
from game_rules.games.rps.views import ThrowView
from game_rules.hands.recogniser import Recogniser
from game_rules.room.lobby_activities import Practise
from game_rules.sketches.guesser import Guesser
from game_rules.throws.predictor import Predictor
from server.lists.prompt_files import Bank

GAMES: Mapping[str, type[Game[Any]]] = {
    "air-art": AirArt,
    "rps": BeatTheMachine,
    "duel": Duel,
    "finger-maths": FingerMaths,
}

GameSettings: TypeAlias = Annotated[
    AirArtSettings | MachineSettings | DuelSettings | FingerMathsSettings,
    Field(discriminator="game"),
]
DEFAULT_SETTINGS: tuple[GameSettings, ...] = (
    AirArtSettings(),
    MachineSettings(),
    DuelSettings(rounds=15),
    FingerMathsSettings(),
)

StageView: TypeAlias = Annotated[
    TurnView | SketchpadView | ThrowView | MathsView | CalculatorView, Field(discriminator="kind")
]
VerdictView: TypeAlias = rps_views.VerdictView
Cue: TypeAlias = GuessHeard | Counting | Commitment
"""Sent by itself, without waiting for the log."""
Action: TypeAlias = Annotated[
    air_art.Action | rps.Action | finger_maths.Action, Field(discriminator="type")
]
"""Can change a score, so it is logged and replayed."""
Call: TypeAlias = air_art.Call | rps.Call
"""Like an action, but only an umpire makes one."""
RoundInput: TypeAlias = Action | Call | Arrive | Presence | Stop
"""All that a round can be fed, and so all that a `Played` event can hold."""
Tool: TypeAlias = Annotated[
    air_art.Tool | Practise | finger_maths.Tool, Field(discriminator="type")
]
"""Cannot change a score."""


@dataclass(frozen=True, slots=True)
class Library:
    """What the rooms of one server play with."""

    banks: Mapping[str, Bank]
    recogniser: Recogniser
    predictor: Predictor = field(default_factory=Predictor.bundled)
    guesser: Guesser = field(default_factory=Guesser.bundled)

    def games(self) -> dict[str, Game[Any]]:
        """A set for one room."""
        return {
            "air-art": AirArt(self.banks, self.guesser),
            "rps": BeatTheMachine(self.predictor, self.recogniser),
            "duel": Duel(self.recogniser),
            "finger-maths": FingerMaths(),
        }
