"""What a camera's owner is told about the hands that it sends."""

from typing import Literal

from game_rules.hands.search import Search
from game_rules.model import Model

type Advice = Literal["no_hand", "hands_up", "come_closer"]


class LaneHands(Model):
    hands: list[int]
    """Those that count, by their places in the frame. The leading one is first."""
    advice: Advice | None


class HandsChosen(Model):
    """Sent whenever it changes."""

    type: Literal["hands_chosen"] = "hands_chosen"
    seen: int
    """The hands in the frame. A client that has since found or lost one awaits the next cue."""
    lanes: list[LaneHands]
    search: Search
    """Takes the place of the order's while there is a hand in view. No boxes means the order's."""

    def counts(self, hand: int) -> bool:
        return any(hand in lane.hands for lane in self.lanes)
