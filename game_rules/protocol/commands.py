"""What a client can ask of its room."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from game_rules import limits
from game_rules.model import BaseTool, Model, SeatId, TeamId
from game_rules.protocol.game_types import Action, GameSettings, Tool

type Phase = Literal["lobby", "round", "results", "podium"]
type Meaning = Literal["known", "newcomer"]
"""A teacher's answer to being asked who a name means: the pupil offered, or someone else."""
type Names = Annotated[list[str], Field(min_length=1, max_length=2)]
type Note = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.REASON_LENGTH)
]


class Act(Model):
    """An action in a game. It names its round, so that one sent again cannot land in the next."""

    type: Literal["act"] = "act"
    round: int
    action: Action
    seat: SeatId | None = None
    """From the teacher, for a pupil who is at the front of the class."""


class Use(Model):
    type: Literal["use"] = "use"
    tool: Tool
    round: int | None = None
    """The one that it is meant for, or 0 for the lobby. If that has passed, it is ignored."""


class Camera(Model):
    """Tells the room whether this device is tracking hands."""

    type: Literal["camera"] = "camera"
    on: bool


class Leave(Model):
    type: Literal["leave"] = "leave"


class Configure(Model):
    """Sets up the next game."""

    type: Literal["configure"] = "configure"
    settings: GameSettings


class Control(Model):
    """`skip` ends the round now, or cuts its results short.

    With a `round` or `phase`, it is ignored if the game has moved on from there.
    """

    type: Literal["control"] = "control"
    do: Literal["start", "pause", "resume", "skip", "end_game", "lobby", "end_lesson"]
    round: int | None = None
    phase: Phase | None = None


class StartAtFront(Model):
    """Starts the chosen game with the teacher's device alone."""

    type: Literal["start_at_front"] = "start_at_front"
    camera: bool


class CallAnother(Model):
    """A pupil who was called to the front is away. They are excused, and another is called."""

    type: Literal["call_another"] = "call_another"
    seat: SeatId


class Lock(Model):
    type: Literal["lock"] = "lock"
    locked: bool


class Rename(Model):
    """An empty name is replaced by a made-up one."""

    type: Literal["rename"] = "rename"
    seat: SeatId
    names: Names


class FreeName(Model):
    """The seat is not the listed pupil that it claimed to be, and becomes a guest's."""

    type: Literal["free_name"] = "free_name"
    seat: SeatId
    place: int = Field(default=0, ge=0, le=1)
    """Which of a pair."""


class Remove(Model):
    type: Literal["remove"] = "remove"
    seats: list[SeatId] = Field(max_length=limits.PLAYERS)


class PutBack(Model):
    """Undoes a removal or a leave. The device that had the seat can take it up again."""

    type: Literal["put_back"] = "put_back"
    seat: SeatId


class Readmit(Model):
    """Asks for a pass that opens this seat."""

    type: Literal["readmit"] = "readmit"
    seat: SeatId


class Excuse(Model):
    type: Literal["excuse"] = "excuse"
    seat: SeatId
    excused: bool


class MoveToTeam(Model):
    type: Literal["move"] = "move"
    seat: SeatId
    team: TeamId


class MakeTeams(Model):
    """Balances or shuffles the class into this many teams."""

    type: Literal["make_teams"] = "make_teams"
    teams: int = Field(ge=1, le=limits.TEAMS)
    shuffle: bool = False


class Void(Model):
    type: Literal["void"] = "void"
    round: int
    team: TeamId | None = None
    note: Note


class Adjust(Model):
    """Adds points to one team, or to one seat and so a share of them to its team."""

    type: Literal["adjust"] = "adjust"
    seat: SeatId | None = None
    team: TeamId | None = None
    points: int = Field(ge=-limits.ADJUSTMENT_POINTS, le=limits.ADJUSTMENT_POINTS)
    note: Note


class StrikeOut(Model):
    """Takes all that a seat has done so far out of the results."""

    type: Literal["strike_out"] = "strike_out"
    seat: SeatId


class Accept(Model):
    """Scores a round by what a pupil says that they did, where the camera saw otherwise."""

    type: Literal["accept"] = "accept"
    round: int
    seat: SeatId


class UndoCorrection(Model):
    type: Literal["undo_correction"] = "undo_correction"
    correction: int


type SeatingCommand = (
    Lock | Rename | FreeName | Remove | PutBack | Readmit | Excuse | MoveToTeam | MakeTeams
)
CorrectingCommand = Void | Adjust | StrikeOut | Accept | UndoCorrection
type TeacherCommand = (
    SeatingCommand | CorrectingCommand | Configure | Control | StartAtFront | CallAnother
)
type RoomCommand = Act | Use | Camera | Leave | TeacherCommand
type Command = RoomCommand | BaseTool
