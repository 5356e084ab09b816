"""What players and teachers send during Air Art."""

from typing import Literal

from pydantic import Field

from game_rules.games.air_art.settings import CHOICES
from game_rules.ink.canvas import BRUSH_WIDTHS, PALETTE
from game_rules.model import NOTHING_PERSONAL, BaseAction, BaseTool, RoundNote, TeamId, TimedAction


class Guess(TimedAction):
    personal = frozenset({"text"})
    type: Literal["guess"] = "guess"
    text: str


class Choose(TimedAction):
    """The one try at the multiple choice."""

    personal = NOTHING_PERSONAL
    type: Literal["choose"] = "choose"
    choice: int = Field(ge=0, lt=CHOICES)


class Begin(BaseAction):
    """With one camera: the artist has the prompt, so start the clock."""

    personal = NOTHING_PERSONAL
    type: Literal["begin"] = "begin"


class ShowPrompt(BaseAction):
    """With one camera: the class looks away, the wall shows the prompt, and the clock then runs."""

    personal = NOTHING_PERSONAL
    type: Literal["show_prompt"] = "show_prompt"


class Award(BaseAction):
    """With one camera: this team called out the answer."""

    personal = NOTHING_PERSONAL
    type: Literal["award"] = "award"
    team: TeamId


class AwaitCamera(BaseAction):
    """An artist is starting their camera, or is done with that. The teacher can end the wait."""

    personal = NOTHING_PERSONAL
    type: Literal["await_camera"] = "await_camera"
    waiting: bool


class ComputerGuess(BaseAction):
    """The umpire's call: what the sketch guesser makes of one board."""

    personal = NOTHING_PERSONAL
    type: Literal["computer_guess"] = "computer_guess"
    board: int
    word: str
    probability: float


class PickBrush(BaseTool):
    type: Literal["pick_brush"] = "pick_brush"
    colour: int = Field(default=1, ge=0, lt=len(PALETTE))
    """A place in the palette, where 0 is the eraser."""
    size: int = Field(default=1, ge=0, lt=len(BRUSH_WIDTHS))


class Removal(BaseTool):
    at_ms: int | None = None
    """When it was pressed, on the round's clock. Without it, that is when it arrives."""


class Undo(Removal):
    type: Literal["undo"] = "undo"


class Clear(Removal):
    type: Literal["clear"] = "clear"


class TakeDown(BaseTool):
    """The teacher takes a wrong guess off the wall and off other pupils' pages."""

    type: Literal["take_down"] = "take_down"
    guess: int


class Blank(BaseTool):
    """The teacher wipes a board."""

    type: Literal["blank"] = "blank"
    board: int


class BoardBlanked(RoundNote):
    type: Literal["board_blanked"] = "board_blanked"
    board: int
