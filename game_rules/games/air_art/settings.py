"""What a teacher can choose in Air Art, and the plan of one turn."""

from typing import Literal

from pydantic import Field

from game_rules import limits
from game_rules.game import Front
from game_rules.model import BaseSettings, Model, TeamId
from game_rules.prompts import Prompt
from game_rules.text.language_tag import LanguageTag

type Mode = Literal["together", "turns", "race"]
type Twist = Literal["none", "mirror", "vanishing"]

RACE_ABOVE_PUPILS = 12
READY_MS = 5_000
LOOK_UP_MS = 15_000
"""In place of that, for an artist who has to fetch the prompt."""
LOOK_AWAY_MS = 5_000
SHOWN_MS = 5_000
LOOK_BACK_MS = 2_000
"""The three steps in which the wall shows an artist the prompt."""
CHOOSING_MS = 10_000
CAMERA_WAIT_MS = 60_000
"""The most that one turn stands still, in all, for artists who are starting a camera."""
INK_LIFE_MS = 4_000
CHOICES = 4
GUESS_POINTS = 100
SPEED_POINTS = 100


class AirArtSettings(BaseSettings):
    game: Literal["air-art"] = "air-art"
    one_camera: bool = False
    """The class has no devices: it calls out, and the teacher taps the team that got it."""
    mode: Mode | None = None
    """Null chooses by the size of the class."""
    rounds: int = Field(default=5, ge=1, le=limits.ROUNDS_IN_GAME)
    turn_seconds: int = Field(default=60, ge=1, le=300)
    bank: str = Field(default="easy", max_length=255)
    bank_language: LanguageTag | None = None
    """Picks a translation of the bank, such as `easy.fr`. Null follows the teacher's page."""
    variation: Twist | Literal["surprise"] = "none"
    speed_points: bool = True
    hints: bool = True
    multiple_choice: bool = False
    camera_only: bool = False
    guesses_on_screen: bool = False
    share_any_guess: bool = False
    """Otherwise others see a wrong guess only if it is a prompt of some bank."""
    computer: bool = False
    """The computer guesses too: as a rival, or as the partner of an artist with no guessers."""
    bank_before_computer: str | None = Field(default=None, max_length=255)
    """The teacher's choice, while `bank` is the computer's own."""


class TurnSetup(Model):
    settings: AirArtSettings
    prompt: Prompt
    prompt_number: int
    """Its place on the printed list."""
    artist_has_screen: bool
    twist: Twist
    drawing_team: TeamId | None
    calling_teams: list[TeamId]
    """With one camera: the teams that may call out."""
    hint_order: list[int]
    choices: list[str]
    guesser_version: str | None
    hosts: dict[TeamId, TeamId] = {}
    """For each team that guesses at another's drawing, that other team.

    In a race, these are teams too small to play by themselves. In turns, one is lent to such a
    team, and its pupils score for themselves alone, so that no team has more turns than another.
    """
    late_call_ms: int = 0
    """With one camera: for how long the answer is shown while a team can still be tapped."""
    front: Front | None = None

    def board_of(self, team: TeamId) -> int:
        return self.hosts.get(team, team) if self.settings.mode == "race" else 0
