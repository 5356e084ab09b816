"""What a teacher can choose in the two games, and the plan of one throw."""

from typing import Literal, TypeAlias

from pydantic import Field

from game_rules import limits
from game_rules.hands.reading import Move
from game_rules.model import Model, SeatId
from game_rules.rps.results import Tally
from game_rules.rps.schedule import Schedule
from game_rules.rps.tournament import Format, Tournament

PredictorName: TypeAlias = Literal["ours", "classic"]

USUAL_LEAD_MS: dict[PredictorName, int] = {"ours": 120, "classic": 300}
LEAD_PRESETS_MS = {"easy": 400, "fair": 200, "sharp": 120, "mind_reader": 40}
LONGEST_LEAD_MS = 600


class ThrowSettings(Model):
    rounds: int = Field(default=10, ge=1, le=limits.ROUNDS_IN_GAME)
    move_ms: int = Field(default=700, ge=300, le=2_500)


class MachineSettings(ThrowSettings):
    game: Literal["rps"] = "rps"
    predictor: PredictorName = "ours"
    lead_ms: int | None = Field(default=None, ge=0, le=LONGEST_LEAD_MS)
    """How long before the reveal the machine stops looking. Null is the predictor's usual lead."""
    training: Literal["own", "artificial"] | SeatId = "own"
    """What the classic predictor learns from: each pupil's throws, made-up ones, or one seat's."""

    @property
    def lead(self) -> int:
        return USUAL_LEAD_MS[self.predictor] if self.lead_ms is None else self.lead_ms


class DuelSettings(ThrowSettings):
    game: Literal["duel"] = "duel"
    teams: bool = False
    """Whether teams are paired, rather than pupils."""
    format: Format = "league"
    """A league lasts for `rounds` throws. A bracket lasts until one side is left."""


class ThrowSetup(Model):
    round: int
    schedule: Schedule


class MachineSetup(ThrowSetup):
    settings: MachineSettings
    predictor_version: str
    asked: dict[SeatId, Move]
    """In a training round, what each trainee is to throw."""
    earlier: Tally


class DuelSetup(ThrowSetup):
    settings: DuelSettings
    tournament: Tournament
    tie_order: list[Move]
    """Settles a team's move where two are equally common."""
