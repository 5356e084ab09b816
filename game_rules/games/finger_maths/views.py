"""What the pages are told about Finger Maths."""

from typing import Literal, TypeAlias

from game_rules.games.finger_maths.actions import Operation
from game_rules.games.finger_maths.problems import Kind, Thing
from game_rules.model import BaseView, Model, TeamId

Verdict: TypeAlias = Literal["right", "wrong", "no_answer"]


class ProblemView(Model):
    number: int
    kind: Kind
    terms: list[str]
    picture: list[Thing]
    to_count: list[int]
    """The hint: places in the picture, after a wrong try."""
    answer: int | None


class Progress(Model):
    """How one pupil is doing on the problem in front of them."""

    state: Literal["trying", "excused"] | Verdict
    tries: list[int]
    points: int
    total: int
    """In this round so far."""
    marks: list[bool]
    """Whether each finished problem was got right."""


class TeamProgress(Model):
    team: TeamId
    done: int
    right: int | None
    """Only once the round is over."""
    of: int


class MathsView(BaseView):
    kind: Literal["finger-maths"] = "finger-maths"
    phase: Literal["ready", "answering", "revealed"]
    own_pace: bool
    spoken: bool
    problems: int
    up_to: int = 10
    """The largest number on offer, whatever the problem."""
    ends_ms: int | None
    problem_ms: int
    problem: ProblemView | None
    mine: Progress | None
    """Null for anyone who has no part in this round."""
    teams: list[TeamProgress]
    """For the screen and the teacher."""


class CalculatorView(BaseView):
    kind: Literal["calculator"] = "calculator"
    usable: bool
    operation: Operation
    numbers: list[int]
    """Up to two."""
    result: int | None
    """Null also where there are too few to take that many away."""
