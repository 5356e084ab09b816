"""The published predictor, kept exact as the baseline that ours is measured against.

It reads how straight the four fingers are and how fast that changes, and names the move whose
training rounds lie nearest.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Self

import numpy as np
from numpy.typing import NDArray

from game_rules.hands.classic import straightness
from game_rules.hands.landmarks import FINGERS
from game_rules.hands.reading import MOVE_FINGERS, Move
from game_rules.throws.moves import MOVES
from game_rules.throws.trace import Trace

Shortfall = Literal["no_hand", "too_few_samples", "too_short", "stale"]

FINGER_NAMES = ("index", "middle", "ring", "little")
FEATURE_NAMES = tuple(
    f"{finger}_{measure}" for measure in ("straightness", "rate") for finger in FINGER_NAMES
)

WINDOW_MS = 450
FEWEST_SAMPLES = 4
SHORTEST_SPAN_MS = 100
OLDEST_LAST_SAMPLE_MS = 150
MOVED_FROM = 0.12
ROUNDS_FOR_EACH_MOVE = 3
SMALLEST_DEVIATION = 0.05

# A value exactly on a limit passes, whatever rounding did to it on the way.
_ROUNDING = 1e-6

# The straightness of a curled and of an open finger, and the time over which they part.
_ARTIFICIAL_HANDS = ((0.35, 0.9, 450), (0.4, 0.95, 400), (0.45, 1.0, 350))


def features(trace: Trace, cutoff_ms: float) -> tuple[float, ...] | Shortfall:
    """The values of FEATURE_NAMES, or why there are none."""
    seen = trace.until(cutoff_ms)
    if not len(seen.times_ms):
        return "no_hand"
    ages_ms = cutoff_ms - seen.times_ms
    if ages_ms[-1] > OLDEST_LAST_SAMPLE_MS + _ROUNDING:
        return "stale"
    samples = np.flatnonzero(ages_ms <= WINDOW_MS + _ROUNDING)
    if len(samples) < FEWEST_SAMPLES:
        return "too_few_samples"
    span_ms = ages_ms[samples[0]] - ages_ms[-1]
    if span_ms < SHORTEST_SPAN_MS - _ROUNDING:
        return "too_short"
    first, last = _straightness(seen, samples[[0, -1]])
    return _summary(first, last, span_ms)


def moved_fingers(trace: Trace, cutoff_ms: float) -> list[str]:
    """The fingers that bent or straightened at any time up to the cutoff. This is never a move."""
    seen = trace.until(cutoff_ms)
    if len(seen.times_ms) < 2:
        return []
    moved = np.ptp(_straightness(seen, slice(None)), axis=0) >= MOVED_FROM - _ROUNDING
    return [name for name, did in zip(FINGER_NAMES, moved, strict=True) if did]


@dataclass(frozen=True, slots=True, eq=False)
class Centroids:
    mean: NDArray[np.float64]
    deviation: NDArray[np.float64]
    centres: NDArray[np.float64]
    """One standardised row for each of MOVES."""

    @classmethod
    def fit(cls, examples: Sequence[tuple[Sequence[float], Move]]) -> Self | None:
        """None until every move has its training rounds."""
        played = [move for _, move in examples]
        if min(map(played.count, MOVES)) < ROUNDS_FOR_EACH_MOVE:
            return None
        return cls._of(examples)

    @classmethod
    def artificial(cls) -> Self:
        """A demonstration preset, from nine made-up fists that open evenly into their moves."""
        return cls._of(
            [
                (_summary(np.full(4, curled), np.where(raised, opened, curled), span_ms), move)
                for move, raised in MOVE_FINGERS.items()
                for curled, opened, span_ms in _ARTIFICIAL_HANDS
            ]
        )

    @classmethod
    def _of(cls, examples: Sequence[tuple[Sequence[float], Move]]) -> Self:
        rows = np.array([row for row, _ in examples], dtype=np.float64)
        played = np.array([move for _, move in examples])
        mean, deviation = rows.mean(axis=0), np.maximum(rows.std(axis=0), SMALLEST_DEVIATION)
        centres = np.array([rows[played == move].mean(axis=0) for move in MOVES])
        return cls(mean, deviation, (centres - mean) / deviation)

    def standardised(self, features: Sequence[float]) -> NDArray[np.float64]:
        return (np.array(features, dtype=np.float64) - self.mean) / self.deviation

    def predict(self, features: Sequence[float]) -> Move:
        """The nearest centre; a tie goes to the earliest of MOVES."""
        distances = np.square(self.centres - self.standardised(features)).sum(axis=1)
        return MOVES[int(distances.round(9).argmin())]


def _straightness(trace: Trace, frames: slice | NDArray[np.intp]) -> NDArray[np.float64]:
    hands = (trace.image if trace.world is None else trace.world)[frames]
    # Landmarks come from clients and can be anything; a finger that overflows has no length.
    with np.errstate(all="ignore"):
        values = straightness(hands[:, FINGERS[1:]])
    return np.where(np.isfinite(values), values, 0).astype(np.float64)


def _summary(
    first: NDArray[np.float64], last: NDArray[np.float64], span_ms: float
) -> tuple[float, ...]:
    return (*last.tolist(), *((last - first) * 1000 / span_ms).tolist())
