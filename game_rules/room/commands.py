"""What a client can ask of its room."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field, StringConstraints

from game_rules import limits
from game_rules.games import Action, GameSettings, Tool
from game_rules.model import Model, SeatId, TeamId

Names: TypeAlias = Annotated[list[str], Field(min_length=1, max_length=2)]
Note: TypeAlias = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.REASON_LENGTH)
]


class Act(Model):
    """A move in a game. It names its round, so that one sent again cannot land in the next."""

    type: Literal["act"] = "act"
    round: int
    action: Action


class Use(Model):
    type: Literal["use"] = "use"
    tool: Tool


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
    """`skip` ends the round now, or cuts its results short."""

    type: Literal["control"] = "control"
    do: Literal["start", "pause", "resume", "skip", "end_game", "lobby", "end_lesson"]


class Lock(Model):
    type: Literal["lock"] = "lock"
    locked: bool


class Rename(Model):
    """An empty name is replaced by a made-up one."""

    type: Literal["rename"] = "rename"
    seat: SeatId
    names: Names


class Remove(Model):
    type: Literal["remove"] = "remove"
    seats: list[SeatId] = Field(max_length=limits.PLAYERS)


class Readmit(Model):
    """Asks for a pass that opens this seat."""

    type: Literal["readmit"] = "readmit"
    seat: SeatId


class Excuse(Model):
    type: Literal["excuse"] = "excuse"
    seat: SeatId
    excused: bool


class Move(Model):
    type: Literal["move"] = "move"
    seat: SeatId
    team: TeamId


class MakeTeams(Model):
    """Balances or shuffles the class into this many teams."""

    type: Literal["make_teams"] = "make_teams"
    teams: int = Field(ge=1, le=limits.TEAMS)
    shuffle: bool = False


class Blank(Model):
    type: Literal["blank"] = "blank"
    board: int


class Void(Model):
    type: Literal["void"] = "void"
    round: int
    team: TeamId | None = None
    note: Note


class Adjust(Model):
    """Adds points to one seat or to one team."""

    type: Literal["adjust"] = "adjust"
    seat: SeatId | None = None
    team: TeamId | None = None
    points: int = Field(ge=-limits.ADJUSTMENT_POINTS, le=limits.ADJUSTMENT_POINTS)
    note: Note


SeatingCommand: TypeAlias = Lock | Rename | Remove | Readmit | Excuse | Move | MakeTeams
TeacherCommand: TypeAlias = SeatingCommand | Configure | Control | Blank | Void | Adjust
Command: TypeAlias = Act | Use | Camera | Leave | TeacherCommand
