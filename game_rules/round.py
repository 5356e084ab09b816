"""What a round must provide, and all that a room knows about one.

A `Round` is a state machine that is opened from its plan and fed inputs on its own clock, which
starts at 0 and stands still during a pause. Its outcomes depend on nothing else, so the log can
replay it. Models and secrets stay outside it, with its `Umpire`.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol

from pydantic import Field

from game_rules.model import (
    NOTHING_PERSONAL,
    BaseAction,
    BaseTool,
    BaseView,
    Facts,
    Model,
    RoundNote,
    SeatId,
    TeamId,
)
from game_rules.protocol.camera_order import CameraOrder
from game_rules.protocol.frames import HandsFrame, Pointer, Sighting
from game_rules.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Viewer:
    """Who is looking or acting. Only a player has a seat and a team."""

    role: Literal["player", "screen", "teacher"]
    seat: SeatId | None = None
    team: TeamId | None = None


SCREEN = Viewer("screen")
TEACHER = Viewer("teacher")


class Entrant(Model):
    """A seat as it stood when a round began."""

    seat: SeatId
    team: TeamId
    people: int
    connected: bool
    camera: bool
    board: bool = False
    """Whether their micro:bit is connected."""
    screenless: bool = False
    """Playing with that micro:bit alone."""
    part: str = "player"

    def playing(self, part: str) -> Entrant:
        return self.model_copy(update={"part": part})


class Outcome(Model):
    """How a round went for one seat, or for a whole team where `seat` is null."""

    seat: SeatId | None
    team: TeamId
    outcome: str
    points: int = 0
    counts: bool = True
    """A seat enters its team's mean only if all its outcomes count."""
    facts: Facts = {}

    def with_facts(self, facts: Facts) -> Outcome:
        return self.model_copy(update={"facts": self.facts | facts})


class Presence(BaseAction):
    """A seat's connection came or went, or the pupil did. `included` undoes the last two.

    From `stalled` to `caught_up`, a page is seeing nothing new, and what arrives from it may have
    been done at any time since `since_ms`. That covers a drop too, until the page has sent again
    whatever was lost.
    """

    personal = NOTHING_PERSONAL
    type: Literal["presence"] = "presence"
    state: Literal["connected", "dropped", "left", "excused", "included", "stalled", "caught_up"]
    since_ms: int | None = Field(default=None, exclude_if=lambda since_ms: since_ms is None)


class Arrive(BaseAction):
    """A latecomer starts on an untimed round."""

    personal = NOTHING_PERSONAL
    type: Literal["arrive"] = "arrive"
    entrant: Entrant


class Stop(BaseAction):
    """The round ends now, for one team or for all."""

    personal = NOTHING_PERSONAL
    type: Literal["stop"] = "stop"
    reason: Literal["skipped", "voided", "stalled", "paused", "game_ended"]
    team: TeamId | None = None


REPEAT: Facts = {}
"""What `Round.play` returns for an action that it has already had, which is not logged again."""


class Feed(Protocol):
    """A stream, such as a board's ink, that goes out without waiting for the log."""

    def snapshot(self) -> bytes | Model | None:
        """All that a newcomer needs."""

    def drain(self) -> bytes | Model | None:
        """What has happened since the last call, if anything has."""


class Verdict(Protocol):
    """How a game stands in its own terms, such as a league table, beside the points."""

    def view(self, viewer: Viewer, names: Mapping[SeatId, str]) -> BaseView:
        """For the podium and the report."""


@dataclass(frozen=True, slots=True)
class ViewContext:
    """What the room knows that a stage may show."""

    names: Mapping[SeatId, str]
    """What the class may call whoever has each seat's device. It is empty for a removed seat."""
    removed: Collection[SeatId]
    """Nothing that these seats typed or drew is to be shown."""
    void_for: Collection[TeamId] = ()
    """The teams for which the stage's round is void, even while it runs."""
    verdict: Verdict | None = None
    result: PastRound | None = None
    """The stage's own, once it has ended. Scores are shown from this, which follows corrections."""


class Stage(ABC):
    """What is on the pages now. Nothing in this part of the interface can change a score."""

    @abstractmethod
    def view(self, viewer: Viewer, context: ViewContext) -> BaseView | None:
        """Built up from what the viewer may see."""

    def camera_order(self, viewer: Viewer) -> CameraOrder | None:
        return None

    def keep(self, viewer: Viewer, frame: HandsFrame, now: int, origin_ms: int) -> bool:
        """True takes a frame as it is, unread. `origin_ms` is this clock's 0 on the server's."""
        return False

    def sense(self, viewer: Viewer, sighting: Sighting, now: int) -> BaseAction | BaseTool | None:
        """Takes a frame once read, and returns whatever the hands have done."""
        return None

    def feeds(self, viewer: Viewer, context: ViewContext) -> Sequence[Feed]:
        return ()

    def use(self, viewer: Viewer, tool: BaseTool | Pointer, now: int) -> RoundNote | None:
        """Takes a tool, or a finger or mouse. A note that it returns goes on record."""
        raise Refusal("not_now")


class Round(Stage):
    ended: str | None = None
    """Why the round is over, once it is."""

    timed: bool = True
    """An untimed round takes in latecomers, and outlasts a stall or a restart."""

    results_ms: int = 7_000
    """How long its results stay up before the next round."""

    @property
    @abstractmethod
    def deadline(self) -> int | None: ...

    @abstractmethod
    def on_deadline(self, now: int) -> None: ...

    @abstractmethod
    def play(self, seat: SeatId | None, action: BaseAction, now: int) -> Facts:
        """Takes an action, `Presence` or `Stop` from a seat, or from the teacher if it is None."""

    @abstractmethod
    def outcomes(self) -> list[Outcome]: ...

    @property
    def closing_ms(self) -> int | None:
        """The next deadline after which a move would be too late, if there is one.

        The clock waits just short of it, until each page that the round `awaits` has been heard.
        """
        return None

    def awaits(self, seat: SeatId) -> bool:
        """Whether something from this seat could still count."""
        return False

    def can_resume_at(self, now: int) -> bool:
        """If not, a round that was paused at this time is void, and is played again."""
        return True

    def is_quiet(self, action: BaseAction, facts: Facts) -> bool:
        """Whether an action just played changes too little for new views. `news` then tells it."""
        return False

    def news(self, viewer: Viewer, context: ViewContext) -> Model | None:
        """What this viewer should hear of the quiet action that was played last."""
        return None

    def recordings(self) -> dict[SeatId | None, bytes]:
        """The ink or landmarks to keep as evidence."""
        return {}

    def advance(self, now: int) -> bool:
        """Applies each due deadline at its own time, so that a late timer changes nothing."""
        moved = False
        while not self.ended and (due := self.deadline) is not None and due <= now:
            self.on_deadline(due)
            moved = True
        return moved


class Umpire(Protocol):
    """Runs a live round's models and draws its secrets. Each call is logged as an input."""

    @property
    def due_ms(self) -> int | None: ...

    def call(self, now: int) -> BaseAction | None:
        """The round's next input, or None if it has put itself off."""


@dataclass(frozen=True, slots=True)
class PastRound:
    """A finished round, with every correction that is in force."""

    number: int
    game: str
    prompt: str
    game_number: int
    number_in_game: int
    """As the wall counted it. A round that was interrupted shares it with its repeat."""
    setup: Mapping[str, Any]
    holders: Mapping[SeatId, int]
    """For each pair, which of the two had the device."""
    outcomes: list[Outcome]
    """One that was voided is `void` and one that was struck out is `struck_out`, with no points."""
    team_points: Mapping[TeamId, int]
    void: bool = False
    """For everyone."""

    @property
    def seat_points(self) -> Counter[SeatId]:
        """A round of several problems has an outcome for each."""
        points: Counter[SeatId] = Counter()
        for outcome in self.outcomes:
            if outcome.seat:
                points[outcome.seat] += outcome.points
        return points
