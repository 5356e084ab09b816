"""What a teacher can choose in the two games, and the plan of one throw."""

from functools import cached_property
from typing import Literal, overload

from pydantic import Field, field_validator

from game_rules import limits
from game_rules.game import Front
from game_rules.games.rps.bouts import Bout, Format, Pairings
from game_rules.games.rps.schedule import Schedule
from game_rules.hands.reading import Move
from game_rules.model import BaseSettings, Model, SeatId
from game_rules.round import Entrant, Outcome, Viewer

type PredictorName = Literal["ours", "classic"]

USUAL_LEAD_MS: dict[PredictorName, int] = {"ours": 200, "classic": 300}
"""Ours is the shortest at which a class wins about a third of its throws."""
SHORTEST_LEAD_MS = 40
"""Time to wake from a late timer, read a whole class and commit, all before the reveal."""
LEAD_PRESETS_MS = {"easy": 400, "fair": 200, "sharp": 120, "mind_reader": SHORTEST_LEAD_MS}
LONGEST_LEAD_MS = 600


class ThrowSettings(BaseSettings):
    rounds: int = Field(default=10, ge=1, le=limits.ROUNDS_IN_GAME)
    move_ms: int = Field(default=700, ge=300, le=2_500)


class MachineSettings(ThrowSettings):
    game: Literal["rps"] = "rps"
    predictor: PredictorName = "ours"
    lead_ms: int | None = Field(default=None, ge=0, le=LONGEST_LEAD_MS)
    """How long before the reveal the machine stops looking. Null is the predictor's usual lead."""
    training: Literal["own", "artificial"] | SeatId = "own"
    """What the classic predictor learns from: each pupil's throws, made-up ones, or one seat's."""

    @field_validator("lead_ms")
    @classmethod
    def _raised_to_the_shortest(cls, lead_ms: int | None) -> int | None:
        return None if lead_ms is None else max(lead_ms, SHORTEST_LEAD_MS)

    @property
    def lead(self) -> int:
        return USUAL_LEAD_MS[self.predictor] if self.lead_ms is None else self.lead_ms


class DuelSettings(ThrowSettings):
    game: Literal["duel"] = "duel"
    teams: bool = False
    """Whether teams are paired, rather than pupils."""
    format: Format = "league"
    """A league finishes the stage in which `rounds` is reached. A bracket leaves one side."""

    @overload
    def side_of(self, who: Entrant) -> int: ...
    @overload
    def side_of(self, who: Outcome | Viewer) -> int | None: ...
    def side_of(self, who: Entrant | Outcome | Viewer) -> int | None:
        return who.team if self.teams else who.seat


class ThrowSetup(Model):
    round: int
    schedule: Schedule
    front: Front | None = None


class MachineSetup(ThrowSetup, extra="ignore"):
    """Logs of format 1 hold a running tally here too, which is not read."""

    settings: MachineSettings
    predictor_version: str
    asked: dict[SeatId, Move]
    """In a training round, what each trainee is to throw."""


def one_bout_at_a_time(front: Front | None) -> bool:
    """The teacher's camera has room for one pair."""
    return bool(front and front.camera)


class DuelSetup(ThrowSetup):
    settings: DuelSettings
    tournament: Pairings
    away: list[int] = []
    """Sides whose bouts wait for them, for as long as any other bout is running."""
    tie_order: list[Move]
    """Settles a team's move where two are equally common."""

    @cached_property
    def running(self) -> list[Bout]:
        unfinished = self.tournament.unfinished
        ready = [bout for bout in unfinished if not any(side in self.away for side in bout.sides)]
        return ready[:1] if one_bout_at_a_time(self.front) else ready

    @property
    def walkover(self) -> bool:
        return not self.running

    @cached_property
    def bouts_in_play(self) -> dict[int | None, Bout]:
        """By side: those that this round throws for, or gives as walkovers."""
        bouts = self.running or self.tournament.unfinished
        return {side: bout for bout in bouts for side in bout.players}

    def rival_of(self, side: int | None) -> int | None:
        """None is the machine."""
        bout = self.bouts_in_play.get(side)
        return bout.sides[bout.sides[0] == side] if bout else None
