"""Points are whole numbers, rounded as a class is taught to: halves go up."""

import math
from collections.abc import Sequence


def rounded(points: float) -> int:
    return math.floor(points + 0.5)


def mean(points: Sequence[int]) -> int:
    return rounded(sum(points) / len(points)) if points else 0
