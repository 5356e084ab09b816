"""What a teacher can choose in Finger Maths, and the plan of one round."""

from typing import Literal

from pydantic import Field

from game_rules import limits
from game_rules.game import Front
from game_rules.games.finger_maths.problems import Kind, Problem
from game_rules.model import BaseSettings, Model

READY_MS = 3_000
FEEDBACK_MS = 2_000
POINTS_BY_TRY = (100, 50)


class FingerMathsSettings(BaseSettings):
    game: Literal["finger-maths"] = "finger-maths"
    kinds: list[Kind] = Field(default=["show", "add"], min_length=1, max_length=6)
    up_to: Literal[5, 10] = 10
    """Five needs only one hand, which leaves the other for a tablet."""
    own_pace: bool = False
    """Each pupil works through all the problems untimed, in what the log counts as one round."""
    rounds: int = Field(default=10, ge=1, le=limits.ROUNDS_IN_GAME)
    """The number of problems."""
    problem_seconds: int = Field(default=30, ge=1, le=300)
    speed_points: bool = False
    spoken: bool = True


class MathsSetup(Model):
    settings: FingerMathsSettings
    problems: list[Problem]
    first: bool
    front: Front | None = None

    @property
    def ready_ms(self) -> int:
        """A moment to put hands down: as a game opens, and whenever pupils have been called up."""
        return READY_MS if self.first or self.front else 0

    @property
    def tries(self) -> int:
        """A lane is not told whether it is right, so it has no second try."""
        return 1 if self.front else len(POINTS_BY_TRY)

    @property
    def up_to(self) -> int:
        """The largest number on offer. A stored round can ask for more than its settings allow."""
        chosen = self.settings.up_to
        return chosen if all(problem.answer <= chosen for problem in self.problems) else 10
