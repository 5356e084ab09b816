"""What the pages are told about a throw."""

from typing import Literal

from game_rules.games.rps.actions import NoPrediction, Trouble
from game_rules.games.rps.schedule import Schedule
from game_rules.games.rps.what_beats_what import Tally
from game_rules.hands.reading import Move
from game_rules.model import BaseView, Model, TeamId
from game_rules.throws.moves import Basis

type Fate = Literal["champion", "through", "out"]
"""What has become of a player's side. `through` and `out` are a knockout's."""


class Opening(Model):
    """What the commitment hid."""

    move: Move
    nonce: str


class Insight(Model):
    """What the machine saw and thought."""

    predicted: Move | None
    by: Basis | None
    frozen_ms: int | None
    """How long before the reveal `frozen_hand` was captured."""
    no_prediction: NoPrediction | None
    unseen: Trouble | None
    moved: list[str]
    frozen_hand: list[int]
    """The x and y of 21 landmarks, in thousandths of the frame's width; empty with no hand."""
    final_hand: list[int]


class ThrowResult(Model):
    outcome: str
    points: int
    move: Move | None
    side_move: Move | None = None
    """In a duel, what the pupil's side played."""
    against: Move | None
    trouble: Trouble | None
    correctable: bool
    corrected: Move | None
    opening: Opening | None
    insight: Insight | None = None


class MyAppeal(Model):
    """The latest finished throw, if the pupil can say, or has said, that it was misread."""

    round: int
    scored: Move | None
    claimed: Move | None
    accepted: bool


class MyThrow(Model):
    locked: Move | None
    can_throw: bool
    """Whether a move is still wanted. In `confirming`, that asks for a `throw`."""
    asked: Move | None = None
    result: ThrowResult | None


class LaneThrow(Model):
    """One lane's part in a throw at the front of the class."""

    faces_machine: bool
    can_tap: bool
    """Whether the teacher is to say what this lane threw. A tap can be changed until the reveal."""
    tapped: Move | None
    result: ThrowResult | None


class Side(Model):
    """A pupil by name, a team, or with neither the machine. A removed pupil's name is empty."""

    name: str | None = None
    team: TeamId | None = None
    wins: int = 0
    move: Move | None = None
    away: bool = False


class Standing(Model):
    """A side's row in the table, counted in bouts."""

    side: Side
    place: int
    won: int
    drawn: int
    lost: int


class BoutView(Model):
    sides: list[Side]
    winner: int | None
    """A place in `sides`, once the bout is won."""


class DuelView(Model):
    knockout: bool
    stage: int
    bouts: list[BoutView]
    """A player gets only their own, with their own side first."""
    friendly: bool
    """This player has no bout running, so plays the machine meanwhile."""
    table: list[Side]
    """The leaders, by bouts won."""
    standings: list[Standing] = []
    """The same leaders, in full."""
    champion: Side | None
    teams: bool = False
    walkover: bool = False
    """Nobody throws in this round. It gives the stage's last bouts to the sides that are here."""
    rival_away: bool = False
    fate: Fate | None = None


class MachineView(Model):
    predictor: Literal["ours", "classic", "artificial"]
    training: bool
    this_throw: Tally | None
    so_far: Tally
    predictions: int
    right: int


class ThrowView(BaseView):
    kind: Literal["rps"] = "rps"
    phase: Literal["throwing", "confirming", "revealed"]
    schedule: Schedule
    confirm_by_ms: int | None
    mine: MyThrow | None
    machine: MachineView | None = None
    duel: DuelView | None = None
    appeal: MyAppeal | None = None
    lanes: list[LaneThrow] = []
    """At the front of the class, from the wall's left."""


class MachineVerdictView(BaseView):
    kind: Literal["rps"] = "rps"
    tally: Tally
    """The class's, over the whole game."""
    appeal: MyAppeal | None = None


class DuelVerdictView(BaseView):
    kind: Literal["duel"] = "duel"
    knockout: bool
    champions: list[Side]
    """A league can have several. There are none if no bout was won, or a knockout is unfinished."""
    table: list[Standing]
    """Best first. A player gets only the leaders."""
    mine: Standing | None = None
    fate: Fate | None = None
    appeal: MyAppeal | None = None
