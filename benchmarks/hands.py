"""How long the recogniser takes to read a class of hands: `python -m benchmarks.hands`."""

import sys
from itertools import islice, product
from timeit import repeat

import numpy as np

from clients.simulated.hand import posed
from game_rules.hands.recogniser import Recogniser

HANDS = 30
CALLS = 5000
BUDGET_MS = 0.3


def main() -> None:
    recogniser = Recogniser.bundled()
    hands = np.array([posed(raised) for raised in islice(product([False, True], repeat=5), HANDS)])
    times_ms = 1000 * np.array(repeat(lambda: recogniser.read(hands), number=1, repeat=CALLS))
    median_ms, slow_ms = np.percentile(times_ms, [50, 99])
    print(f"{HANDS} hands: median {median_ms:.3f} ms, 99th percentile {slow_ms:.3f} ms")
    if median_ms > BUDGET_MS:
        sys.exit(f"The median is over the budget of {BUDGET_MS} ms.")


if __name__ == "__main__":
    main()
