"""What the pages are told about Air Art."""

from typing import Literal

from game_rules.games.air_art.actions import PickBrush
from game_rules.games.air_art.settings import Mode, Twist
from game_rules.model import BaseView, Model, TeamId

type Phase = Literal["ready", "drawing", "choosing", "revealed"]
type ShowingStep = Literal["look_away", "prompt", "look_back"]
type Ending = Literal[
    "guessed",
    "time_up",
    "artist_dropped",
    "artist_left",
    "guessers_dropped",
    "guessers_left",
    "skipped",
    "voided",
    "stalled",
    "paused",
    "game_ended",
]


class RivalView(Model):
    guess: str | None
    """Its latest wrong one."""
    answer_ms: int | None
    """Set once it has got it."""


class BoardView(Model):
    number: int
    visible: bool
    """Whether its ink is being sent to this viewer."""
    team: TeamId | None
    artist: str | None = None
    """Empty once they have been removed."""
    artist_dropped: bool = False
    guests: list[TeamId] = []
    """Other teams that guess at this board, because one of the two is short of pupils."""
    blanks: int = 0
    """How often the teacher has blanked it."""
    guessers: int = 0
    right: int = 0
    ended: Ending | None = None
    computer: RivalView | None = None


class GuessView(Model):
    number: int
    name: str
    text: str | None
    """Null where the viewer may know only that someone got it."""
    verdict: Literal["right", "close", "wrong"]
    mine: bool
    public_text: str | None = None
    """In `raw_guesses`: what other pupils can read of it."""


class GuessHeard(Model):
    """A wrong guess, sent by itself in place of a whole view. Add it to the view's lists."""

    type: Literal["guess_heard"] = "guess_heard"
    guess: GuessView | None
    raw_guess: GuessView | None


class AirPaletteView(Model):
    """The buttons that an artist presses from the air. It is sent whenever it changes."""

    type: Literal["air_palette"] = "air_palette"
    colour: int | None
    """The one in use. It is null, and the buttons are hidden, until a hand has been seen."""
    held: int | None
    """The place of the button on which the cursor is resting."""
    ends_ms: int | None
    """When that button will be pressed, on the round's clock."""


class ShowingView(Model):
    step: ShowingStep
    ends_ms: int


class CameraWaitView(Model):
    artists: list[str]
    mine: bool
    ends_ms: int
    """At the latest."""


class Guessing(Model):
    """The part of a turn's view that depends on how guesses are made."""

    part: Literal["artist", "guesser", "watcher"]
    boards: list[BoardView]
    guesses: list[GuessView] = []
    raw_guesses: list[GuessView] = []
    """For the teacher alone."""
    points: int | None = None
    """Set once this guesser is right, or has used the multiple choice."""
    winner: TeamId | None = None
    can_win: list[TeamId] = []
    """With one camera: the teams that the teacher may tap."""


class TurnView(BaseView):
    about_classmates = frozenset({"guesses", "right"})

    kind: Literal["air-art"] = "air-art"
    phase: Phase
    mode: Mode
    one_camera: bool
    camera_only: bool
    twist: Twist
    ends_ms: int | None
    """When this phase ends, on the round's clock."""
    turn_ms: int
    ink_life_ms: int | None
    prompt: str | None
    prompt_number: int | None
    hint: list[str | None]
    hint_right_to_left: bool
    choices: list[str]
    brush: PickBrush | None
    """Set if this viewer draws."""
    guessing: Guessing
    camera_wait: CameraWaitView | None = None
    """Set while the clock and the pens stand still for an artist's camera."""
    showing: ShowingView | None = None
    """Set while they stand still for the wall to show the artist the prompt."""


class SketchpadView(BaseView):
    kind: Literal["sketchpad"] = "sketchpad"
    brush: PickBrush | None
