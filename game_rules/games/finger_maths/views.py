"""What the pages are told about Finger Maths."""

from typing import Literal, Self

from game_rules.games.finger_maths.actions import Operation
from game_rules.games.finger_maths.problems import Kind, Problem, Thing
from game_rules.hands.counter import Counting
from game_rules.model import BaseView, Model, SeatId, TeamId

type Verdict = Literal["right", "wrong", "no_answer"]


class LaneHolds(Model):
    """How the hands stand at the front of the class. Sent by itself, whenever it changes."""

    type: Literal["lane_holds"] = "lane_holds"
    lanes: list[Counting]
    """From the wall's left, and never with a count."""


class ProblemView(Model):
    number: int
    kind: Kind
    terms: list[str]
    picture: list[Thing]
    to_count: list[int]
    """The hint: places in the picture, after a wrong try."""
    answer: int | None

    @classmethod
    def of(cls, problem: Problem, number: int = 1, *, hinted: bool = False, told: bool) -> Self:
        return cls(
            number=number,
            kind=problem.kind,
            terms=problem.terms,
            picture=problem.picture,
            to_count=problem.to_count if hinted or told else [],
            answer=problem.answer if told else None,
        )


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


class LaneAnswer(Model):
    """How one lane is doing, as far as the class may know."""

    seat: SeatId
    state: Literal["trying", "locked", "excused", "unmarked"] | Verdict
    """With no camera it is `unmarked`, or `right` once the teacher has said so."""
    number: int | None = None
    """What it answered, once the round is over."""


class MathsView(BaseView):
    kind: Literal["finger-maths"] = "finger-maths"
    phase: Literal["ready", "answering", "marking", "revealed"]
    """In `marking` the answer is up, and the teacher taps the teams that had it."""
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
    lanes: list[LaneAnswer] = []
    """At the front of the class, from the wall's left."""


class CalculatorView(BaseView):
    kind: Literal["calculator"] = "calculator"
    usable: bool
    operation: Operation
    numbers: list[int]
    """Up to two."""
    result: int | None
    """Null also where there are too few to take that many away."""
