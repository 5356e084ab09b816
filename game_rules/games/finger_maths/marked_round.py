"""A round with no camera: the class answers together on its fingers, and the teacher marks teams.

answering -> marking -> revealed. Only the teacher moves it on.
"""

from collections.abc import Sequence

from game_rules.attendance import Attendance
from game_rules.games.finger_maths.actions import MarkTeam, RevealAnswer
from game_rules.games.finger_maths.settings import POINTS_BY_TRY, MathsSetup
from game_rules.games.finger_maths.views import LaneAnswer, MathsView, ProblemView
from game_rules.games.finger_maths.worksheet import Attempt, attempt_facts
from game_rules.model import BaseAction, Facts, SeatId
from game_rules.refusal import Refusal
from game_rules.round import (
    REPEAT,
    Arrive,
    Entrant,
    Outcome,
    Presence,
    Round,
    Stop,
    ViewContext,
    Viewer,
)

MARKED = "marked"
"""Why a round ended, where the teacher went on from marking it."""


class MarkedRound(Round):
    timed = False
    results_ms = 3_000

    def __init__(self, entrants: Sequence[Entrant], setup: MathsSetup) -> None:
        self._setup = setup
        self._teams = {entrant.seat: Attendance(entrant) for entrant in entrants}
        self._answer_shown = False
        self._right: set[SeatId] = set()

    @property
    def deadline(self) -> None:
        return None

    def on_deadline(self, now: int) -> None:
        """It has none."""

    def play(self, seat: SeatId | None, action: BaseAction, now: int) -> Facts:
        match action:
            case RevealAnswer():
                if self._answer_shown:
                    return REPEAT
                self._answer_shown = True
            case MarkTeam() if seat in self._teams:
                if not self._answer_shown:
                    raise Refusal("not_now")
                if action.right == (seat in self._right):
                    return REPEAT
                self._right ^= {seat}
            case Presence() if seat in self._teams:
                self._teams[seat].note(action, now)
            case Arrive():
                return REPEAT  # A latecomer answers with their team.
            case Stop():
                if action.team is None:
                    moves_on = self._answer_shown and action.reason == "skipped"
                    self.ended = MARKED if moves_on else action.reason
            case _:
                raise Refusal("not_allowed")
        return {}

    def outcomes(self) -> list[Outcome]:
        """Nobody knows what number a team showed, so none is given."""
        facts = attempt_facts(1, Attempt(self._setup.problems[0]))
        otherwise = "not_right" if self.ended == MARKED else "not_marked"
        return [
            team.outcome("right", POINTS_BY_TRY[0], facts)
            if seat in self._right
            else team.outcome(otherwise, 0, facts)
            for seat, team in self._teams.items()
        ]

    def view(self, viewer: Viewer, context: ViewContext) -> MathsView:
        told = self._answer_shown or bool(self.ended)
        return MathsView(
            phase="revealed" if self.ended else "marking" if told else "answering",
            own_pace=False,
            spoken=self._setup.settings.spoken,
            problems=1,
            up_to=self._setup.up_to,
            ends_ms=None,
            problem_ms=0,
            problem=ProblemView.of(self._setup.problems[0], told=told),
            mine=None,
            teams=[],
            lanes=[
                LaneAnswer(seat=seat, state="right" if seat in self._right else "unmarked")
                for seat in self._teams
            ],
        )
