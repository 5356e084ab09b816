"""What the server asks of a camera: where to look, when to stream, and how sparingly."""

from typing import Self

from game_rules.hands.search import Search, everywhere
from game_rules.model import Model
from game_rules.protocol.frames import HANDS_IN_LANE


class Span(Model):
    """How often frames are wanted, from this time on the round's clock until the next span."""

    from_ms: int
    gap_ms: int = 0
    """A frame is wanted once it is this long after the last one that was."""
    gather: bool = False
    """Part of protocol 1, and always false: no frame should wait for a later one."""


class CameraOrder(Model):
    """Asks a client to stream. Without one, it sends no landmarks."""

    fps: int = 30
    hands: int = 1
    """How many can count, in each lane."""
    world: bool = False
    """Whether to add MediaPipe's world landmarks."""
    spans: list[Span] = []
    """With none, every frame is wanted at once. Otherwise none is wanted before the first."""
    stir: float | None = None
    """A frame is wanted sooner if landmarks move this many frame widths (root mean square)."""
    throwing: bool = False
    """Whether the hand that counts is the one that moves, whichever way up it is."""
    lanes: int = 1
    """Equal strips from the picture's left, with a pupil in each."""
    follow: int = HANDS_IN_LANE
    """How many hands to follow and send. Of any more, the smallest are let go."""
    resting_gap_ms: int = 250
    """How long a hand that does not count can go without a look."""
    lite_from_px: int | None = None
    """A lone palm of this length or more may be followed with MediaPipe's lite landmark model."""
    search: Search = everywhere(lanes=1, gap_ms=400)

    def even_when_still(self) -> Self:
        """Asks for the frames that `stir` would leave out, whose ink would show a frame late."""
        return self.model_copy(update={"spans": [], "stir": None})

    def in_lanes(self, lanes: int) -> Self:
        """Lanes take turns to be searched, so searches come twice as often."""
        search = everywhere(lanes, self.search.gap_ms // min(lanes, 2))
        follow = HANDS_IN_LANE * lanes
        return self.model_copy(update={"lanes": lanes, "follow": follow, "search": search})


PREVIEW = CameraOrder(fps=15)
"""What a client tracks by while it has no order, so that a pupil can find their place."""
