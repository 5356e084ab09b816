"""What is sent during Finger Maths, and to the calculator."""

from typing import Annotated, Literal

from pydantic import Field

from game_rules.model import NOTHING_PERSONAL, BaseAction, BaseTool, Input, TimedAction

type Number = Annotated[int, Field(ge=0, le=10)]
type Operation = Literal["add", "subtract"]


class Answer(TimedAction):
    """From a camera the server makes this itself, once a count has been held."""

    personal = NOTHING_PERSONAL
    type: Literal["answer"] = "answer"
    problem: int = 1
    """Its number in the round, so that an answer sent again cannot land on the next."""
    number: Number
    input: Input = "touch"


class RevealAnswer(BaseAction):
    """The teacher shows the answer to a class that has answered together."""

    personal = NOTHING_PERSONAL
    type: Literal["reveal_answer"] = "reveal_answer"


class MarkTeam(BaseAction):
    """The teacher says that a team was right, or takes that back."""

    personal = NOTHING_PERSONAL
    type: Literal["mark_team"] = "mark_team"
    right: bool


class Enter(BaseTool):
    """Puts a number into the calculator."""

    type: Literal["enter"] = "enter"
    number: Number


class PickOperation(BaseTool):
    type: Literal["pick_operation"] = "pick_operation"
    operation: Operation
