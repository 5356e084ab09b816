"""The JSON bodies of these routes, from which the page's types are generated."""

from typing import Literal

from pydantic import Field

from game_rules.history.game_history import GameVerdict
from game_rules.model import Model, SeatId, TeamId
from game_rules.protocol.commands import Accept, CorrectingCommand, UndoCorrection
from server.exports.lessons import FIGURES, HISTORIES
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


_DETAILS = dict.fromkeys(game.replay.model for game in HISTORIES if game.replay)


class RoundReplay(*_DETAILS, Model):  # type: ignore[misc]
    """It also has the fields of every game's own detail."""

    number: int
    number_in_game: int
    game: str
    prompt: str
    length_ms: int
    earlier: int | None
    later: int | None
    parts: list[ReplayPart]
    shown: int | None
    """The place in `parts` of the one from whose side the game's own fields are given."""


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
    *(each.model for each in FIGURES.values()),
)
