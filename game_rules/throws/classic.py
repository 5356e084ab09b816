"""The published predictor, kept exact as the baseline that ours is measured against.

It reads how straight the four fingers are and how fast that changes, and names the move whose
training rounds lie nearest.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from game_rules.hands.classic import straightness
from game_rules.hands.landmarks import FINGERS, LANDMARKS, Points
from game_rules.hands.reading import MOVE_FINGERS, Move
from game_rules.throws.moves import MOVES
from game_rules.throws.trace import Trace

Shortfall = Literal["no_hand", "too_few_samples", "too_short", "stale"]
type Features = tuple[float, ...] | Shortfall
"""The values of FEATURE_NAMES, or why there are none."""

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


def features(trace: Trace, cutoff_ms: float) -> Features:
    return features_of_each([trace], cutoff_ms)[0]


def features_of_each(traces: Sequence[Trace], cutoff_ms: float) -> list[Features]:
    windows = [_window(trace, cutoff_ms) for trace in traces]
    ends = [
        _hands(trace)[sample]
        for trace, window in zip(traces, windows, strict=True)
        if isinstance(window, _Window)
        for sample in (window.first, window.last)
    ]
    straight = iter(_straightness(np.array(ends).reshape(-1, LANDMARKS, 3)).tolist())
    return [
        window if isinstance(window, str) else _summary(next(straight), next(straight), window.ms)
        for window in windows
    ]


def shortfall(trace: Trace, cutoff_ms: float) -> Shortfall | None:
    window = _window(trace, cutoff_ms)
    return window if isinstance(window, str) else None


def moved_fingers(trace: Trace, cutoff_ms: float) -> list[str]:
    """The fingers that bent or straightened at any time up to the cutoff. This is never a move."""
    seen = trace.until(cutoff_ms)
    if len(seen.times_ms) < 2:
        return []
    moved = np.ptp(_straightness(_hands(seen)), axis=0) >= MOVED_FROM - _ROUNDING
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
                (_summary([curled] * 4, [opened if up else curled for up in raised], ms), move)
                for move, raised in MOVE_FINGERS.items()
                for curled, opened, ms in _ARTIFICIAL_HANDS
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


class _Window(NamedTuple):
    first: int
    last: int
    ms: float


def _window(trace: Trace, cutoff_ms: float) -> _Window | Shortfall:
    times_ms = trace.times_ms.tolist()
    first = bisect_left(times_ms, cutoff_ms - WINDOW_MS - _ROUNDING)
    last = bisect_right(times_ms, cutoff_ms) - 1
    if last < 0:
        return "no_hand"
    if cutoff_ms - times_ms[last] > OLDEST_LAST_SAMPLE_MS + _ROUNDING:
        return "stale"
    if last - first + 1 < FEWEST_SAMPLES:
        return "too_few_samples"
    span_ms = times_ms[last] - times_ms[first]
    return "too_short" if span_ms < SHORTEST_SPAN_MS - _ROUNDING else _Window(first, last, span_ms)


def _hands(trace: Trace) -> Points:
    return trace.image if trace.world is None else trace.world


def _straightness(hands: Points) -> NDArray[np.float64]:
    # Landmarks come from clients and can be anything; a finger that overflows has no length.
    with np.errstate(all="ignore"):
        values = straightness(hands[:, FINGERS[1:]])
    return np.where(np.isfinite(values), values, 0).astype(np.float64)


def _summary(first: list[float], last: list[float], span_ms: float) -> tuple[float, ...]:
    return (*last, *[(b - a) * 1000 / span_ms for a, b in zip(first, last, strict=True)])
