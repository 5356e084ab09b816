"""The JSON bodies of these routes, from which the page's types are generated."""

from typing import Literal

from pydantic import Field

from game_rules.model import Model, SeatId, TeamId
from game_rules.protocol.commands import Accept, CorrectingCommand, UndoCorrection
from server.exports.verdicts import GameVerdict
from server.privacy.forget import Forgetting


class Pupil(Model):
    key: str
    """The same in every lesson, whatever they have been called."""
    name: str


class LessonEntry(Model):
    code: str
    opened: str
    day: str
    """As filters count it: in this computer's time zone."""
    open: bool
    simulated: bool
    class_id: str | None
    class_name: str | None
    games: list[str]
    rounds: int
    """Not counting any that are void."""
    pupils: list[Pupil]


class History(Model):
    lessons: list[LessonEntry]
    """Newest first."""
    keep_landmarks: bool


class RoundHeading(Model):
    number: int
    number_in_game: int
    """As the wall counted it."""
    prompt: str


class RoundCell(Model):
    outcome: str
    points: int
    appeal: Literal["waiting", "accepted"] | None = None


class ScoreLine(Model):
    """A seat's game, or a team's where `seat` is null."""

    seat: SeatId | None
    pupils: list[Pupil]
    team: TeamId
    place: int | None
    """Null for a pupil with no points, to whom the podium gives none."""
    points: int
    adjusted: int
    """The part of `points` that the teacher gave or took."""
    rounds: list[RoundCell | None]


class CorrectionLine(Model):
    text: str
    undo: UndoCorrection | None
    """Null for a void that the server made."""


class GameScores(Model):
    number: int
    game: str
    class_name: str | None
    verdict: GameVerdict | None
    rounds: list[RoundHeading]
    teams: list[ScoreLine]
    seats: list[ScoreLine]
    corrections: list[CorrectionLine]


class LessonScores(Model):
    lessons: list[LessonEntry]
    """One, unless the class was changed in a room of format 1."""
    games: list[GameScores]


class ReplayPart(Model):
    """One seat's or team's part in a round."""

    seat: SeatId | None
    name: str
    team: TeamId
    points: int
    why: list[str]
    appeal: Accept | UndoCorrection | None
    """Where the pupil says that they were misread, the step that the teacher can take."""


class ReplayGuess(Model):
    seat: SeatId
    name: str
    at_ms: int
    text: str | None
    verdict: str


class ReplayDrawing(Model):
    artist: str
    withdrawn: bool
    marks: list[list[float]]
    """Each is op, at_ms, x, y, colour, width."""
    svg: str


class ReplayFrame(Model):
    """Times count from the reveal."""

    captured_ms: int
    received_ms: int
    excluded: bool
    hand: list[list[float]] | None
    """21 points, each x and y, as fractions of the picture."""


class ReplayThrow(Model):
    cutoff_ms: int | None
    """Null in a duel, where nothing is predicted."""
    aspect: float
    frames: list[ReplayFrame]


class RoundReplay(Model):
    number: int
    number_in_game: int
    game: str
    prompt: str
    began_ms: int
    """When drawing began. The page counts from here, as `why` does. 0 in the other games."""
    length_ms: int
    earlier: int | None
    later: int | None
    parts: list[ReplayPart]
    shown: int | None
    """The place in `parts` of the one whose board, guesses or throw follow."""
    drawing: ReplayDrawing | None
    guesses: list[ReplayGuess]
    throw: ReplayThrow | None


class Correcting(Model):
    command: CorrectingCommand = Field(discriminator="type")


class KeepLandmarks(Model):
    keep: bool


class ToForget(Model):
    summary: list[str]


BODIES: tuple[type[Model], ...] = (
    History,
    LessonScores,
    RoundReplay,
    Correcting,
    KeepLandmarks,
    Forgetting,
    ToForget,
)
