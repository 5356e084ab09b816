"""Everything that a room puts on record. A room's lasting state is these, applied in order.

What belongs to one game (settings, set-up, moves) is held as plain JSON, so that a log can be
read and restored without the rules that wrote it.
"""

from typing import Any, Literal

from game_rules.game import Front
from game_rules.model import BaseEvent, Facts, SeatId, TeamId
from game_rules.round import Entrant, Outcome

type Interruption = Literal["stalled", "restart"]


class RoomOpened(BaseEvent):
    type: Literal["room_opened"] = "room_opened"
    seed: str
    simulated: bool


class RoomClosed(BaseEvent):
    type: Literal["room_closed"] = "room_closed"
    reason: Literal["teacher", "idle"]


class RoomLocked(BaseEvent):
    type: Literal["room_locked"] = "room_locked"
    locked: bool


class ClassChosen(BaseEvent):
    """Its pupils follow, an event each, so that one can be erased without the rest."""

    personal = frozenset({"name"})
    type: Literal["class_chosen"] = "class_chosen"
    class_id: str | None
    name: str = ""


class Listed(BaseEvent):
    personal = frozenset({"name"})
    type: Literal["listed"] = "listed"
    pupil: str
    team: TeamId | None
    name: str = ""


class Seated(BaseEvent):
    personal = frozenset({"names"})
    type: Literal["seated"] = "seated"
    seat: SeatId
    team: TeamId
    people: int
    late: bool
    token_digest: str
    """Empty for a seat that the teacher made for a micro:bit, or for the front."""
    front_only: bool = False
    """Made for a game at the front of the class. With no pupil's id, it stands for a team."""
    pupils: list[str | None] = []
    """For each name, its id in the class list, if it has one."""
    names: list[str] = []


class Renamed(BaseEvent):
    personal = frozenset({"names"})
    type: Literal["renamed"] = "renamed"
    seat: SeatId
    pupils: list[str | None] = []
    """For each name, its id in the class list, if it has one."""
    names: list[str] = []


class Unseated(BaseEvent):
    type: Literal["unseated"] = "unseated"
    seat: SeatId
    reason: Literal["left", "removed"]


class Readmitted(BaseEvent):
    type: Literal["readmitted"] = "readmitted"
    seat: SeatId
    team: TeamId
    token_digest: str
    front_only: bool = False


class PassIssued(BaseEvent):
    personal = frozenset({"code"})
    type: Literal["pass_issued"] = "pass_issued"
    seat: SeatId
    code: str = ""


class MicrobitPaired(BaseEvent):
    type: Literal["board_paired"] = "board_paired"
    seat: SeatId
    board: str | None
    """The micro:bit's public key. Null gives it up."""


class Excused(BaseEvent):
    type: Literal["excused"] = "excused"
    seat: SeatId
    excused: bool


class TeamsChanged(BaseEvent):
    type: Literal["teams_changed"] = "teams_changed"
    teams: int
    moves: dict[SeatId, TeamId]


class GameChosen(BaseEvent):
    """The settings for the next game, as the teacher left them."""

    type: Literal["game_chosen"] = "game_chosen"
    settings: dict[str, Any]


class GameStarted(BaseEvent):
    type: Literal["game_started"] = "game_started"
    game: str
    settings: dict[str, Any]
    rounds: int
    front: Front | None = None


class GameEnded(BaseEvent):
    type: Literal["game_ended"] = "game_ended"


class PodiumLeft(BaseEvent):
    type: Literal["podium_left"] = "podium_left"


class RoundStarted(BaseEvent):
    type: Literal["round_started"] = "round_started"
    round: int
    """Counted from 1 through the whole lesson."""
    game: str
    rules_version: int
    recogniser: str
    prompt: str
    entrants: list[Entrant]
    excused: dict[SeatId, TeamId]
    holders: dict[SeatId, int]
    """For each pair, which of the two has the device."""
    setup: dict[str, Any]


class Played(BaseEvent):
    personal = frozenset({"move"})
    type: Literal["played"] = "played"
    round: int
    seat: SeatId | None
    at_ms: int
    """When it was received, on the round's clock."""
    facts: Facts
    move: dict[str, Any] | None = None


class Recorded(BaseEvent):
    personal = frozenset({"base64"})
    type: Literal["recorded"] = "recorded"
    round: int
    seat: SeatId | None
    base64: str | None = None


class RoundEnded(BaseEvent):
    type: Literal["round_ended"] = "round_ended"
    round: int
    at_ms: int
    reason: str
    outcomes: list[Outcome]
    team_points: dict[TeamId, int]


class RoundVoided(BaseEvent):
    personal = frozenset({"note"})
    type: Literal["round_voided"] = "round_voided"
    round: int
    team: TeamId | None = None
    """Null voids it for everyone."""
    cause: Interruption | Literal["teacher", "paused", "absent"]
    note: str = ""


class Amended(BaseEvent):
    """A pupil puts a finished round's facts right. Its points follow only if that is accepted."""

    type: Literal["amended"] = "amended"
    round: int
    seat: SeatId | None
    facts: Facts


class ScoreAdjusted(BaseEvent):
    personal = frozenset({"note"})
    type: Literal["score_adjusted"] = "score_adjusted"
    seat: SeatId | None
    """Null adjusts the team."""
    team: TeamId
    points: int
    team_share: int = 0
    """What a seat's team gains by it."""
    note: str = ""

    @property
    def team_points(self) -> int:
        return self.points if self.seat is None else self.team_share


class SeatStruckOut(BaseEvent):
    """Nothing that the seat has done in the lesson so far counts, for it or against its team."""

    type: Literal["seat_struck_out"] = "seat_struck_out"
    seat: SeatId


class AmendmentAccepted(BaseEvent):
    type: Literal["amendment_accepted"] = "amendment_accepted"
    round: int
    seat: SeatId


class CorrectionUndone(BaseEvent):
    type: Literal["correction_undone"] = "correction_undone"
    correction: int
    """Corrections are counted from 1 through the lesson."""


Correction = RoundVoided | ScoreAdjusted | SeatStruckOut | AmendmentAccepted

type Event = BaseEvent

KINDS = tuple(kind for kind in BaseEvent.__subclasses__() if kind.__module__ == __name__)
"""Every event above. Games may add notes of their own."""
