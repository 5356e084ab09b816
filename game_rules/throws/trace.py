"""One pupil's hand through one throw."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from game_rules.hands.landmarks import Points


@dataclass(frozen=True, slots=True)
class Trace:
    """The frames that show a hand, oldest first. There may be none."""

    times_ms: NDArray[np.float64]
    """When each was captured, counted from the reveal, so negative before it."""
    image: Points
    """MediaPipe's image landmarks as they come, shaped (frames, 21, 3)."""
    world: Points | None
    width: float
    height: float

    def until(self, cutoff_ms: float) -> Trace:
        count = int(np.searchsorted(self.times_ms, cutoff_ms, side="right"))
        world = None if self.world is None else self.world[:count]
        return Trace(self.times_ms[:count], self.image[:count], world, self.width, self.height)
