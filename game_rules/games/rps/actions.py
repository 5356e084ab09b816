"""A throw's inputs: what players send, and what the umpire calls."""

from typing import Literal, Self

from pydantic.json_schema import SkipJsonSchema

from game_rules.hands.reading import Move
from game_rules.model import NOTHING_PERSONAL, BaseAction, Facts, Input, Model, SeatId
from game_rules.throws.moves import Basis

type Trouble = Literal["hand_not_seen", "slow_camera", "unsure", "connection", "server"]
type NoPrediction = Trouble | Literal["no_history", "untrained", "training"]


class Throw(BaseAction):
    """Locks a move in secret, or confirms one that the camera was unsure of."""

    personal = NOTHING_PERSONAL
    type: Literal["throw"] = "throw"
    move: Move
    made_ms: int | None = None
    """When it was made, on the round's clock, so that a slow network does not make it late."""
    input: Input = "touch"
    link_delay_ms: SkipJsonSchema[int | None] = None
    """The server's allowance for the sender's network. Whatever a client puts here is replaced."""

    def sent_over(self, link_delay_ms: int) -> Self:
        return self.model_copy(update={"link_delay_ms": link_delay_ms})

    def claimed_ms(self, received_ms: int) -> int:
        return received_ms if self.made_ms is None else min(self.made_ms, received_ms)

    def credited_ms(self, received_ms: int) -> int:
        """The time that it claims, as far as its link can account for that."""
        claimed_ms = self.claimed_ms(received_ms)
        if self.link_delay_ms is None:
            return claimed_ms
        return max(claimed_ms, received_ms - self.link_delay_ms)


class AllSent(BaseAction):
    """A device has sent all that it captured up to the cutoff, or up to the end of HOLD."""

    personal = NOTHING_PERSONAL
    type: Literal["all_sent"] = "all_sent"
    until: Literal["cutoff", "end"] = "cutoff"
    tapped: bool = False
    """It holds a tap that was made before the cutoff, so the machine is not to watch the hand."""


class Correct(BaseAction):
    """After the round: this is what the hand really showed. The teacher may accept it."""

    personal = NOTHING_PERSONAL
    type: Literal["correct"] = "correct"
    move: Move


class Seal(Model):
    """The machine's move against one seat, fixed once that seat is frozen."""

    move: Move
    nonce: str
    predicted: Move | None = None
    by: Basis | None = None
    confidence: float | None = None
    watched: bool = False
    """The machine had this hand to look at, so the hand is what plays."""
    waited_ms: int = 0
    """How long after the cutoff the seat was frozen. The machine saw nothing that came later."""


class Freeze(BaseAction):
    """Seals the machine's moves against those seats that have been frozen since the last."""

    personal = NOTHING_PERSONAL
    type: Literal["freeze"] = "freeze"
    seals: dict[SeatId, Seal]


class Seen(Model):
    """What one seat's camera showed, and how its link behaved."""

    move: Move | None = None
    late: bool = False
    held_back: bool = False
    """The move reached the server later than this camera's usual delay accounts for."""
    stalled: bool = False
    """The seat's link stalled or dropped during the throw."""
    trouble: Trouble | None = None
    """Why a camera gave no move. Null also where there was no camera."""
    no_prediction: NoPrediction | None = None
    unseen: Trouble | None = None
    """Why the machine had too little of the hand at the cutoff."""
    moved: list[str] = []
    facts: Facts = {}


class Close(BaseAction):
    """HOLD is over."""

    personal = NOTHING_PERSONAL
    type: Literal["close"] = "close"
    seen: dict[SeatId, Seen]
