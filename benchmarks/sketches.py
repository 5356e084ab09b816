"""How long the sketch guesser takes: `OPENBLAS_NUM_THREADS=1 python -m benchmarks.sketches`."""

import sys
from functools import partial
from timeit import repeat, timeit

import numpy as np

from game_rules import limits
from game_rules.sketches.guesser import Guesser
from game_rules.sketches.tracing import Strokes

CALLS = 1000
BUDGET_MS = 10


def scribble(points: int, strokes: int) -> Strokes:
    return np.array_split(np.random.default_rng(0).normal(size=(points, 2)).cumsum(axis=0), strokes)


def main() -> None:
    guesser = Guesser.bundled()
    print(f"Loading the weights, once: {1000 * timeit(lambda: guesser.words, number=1):.0f} ms")
    full = limits.POINTS_ON_BOARD
    medians_ms = []
    for points, strokes in [(600, 6), (full, 1), (full, 999), (full, full)]:
        guess = partial(guesser.guess, scribble(points, strokes))
        times_ms = 1000 * np.array(repeat(guess, number=1, repeat=CALLS))
        median_ms, slow_ms = np.percentile(times_ms, [50, 99])
        medians_ms.append(median_ms)
        print(
            f"{points:,} points in {strokes:,} strokes: "
            f"median {median_ms:.2f} ms, 99th percentile {slow_ms:.2f} ms"
        )
    if max(medians_ms) > BUDGET_MS:
        sys.exit(f"A median is over the budget of {BUDGET_MS} ms.")


if __name__ == "__main__":
    main()
