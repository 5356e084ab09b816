"""How often a class beats the machine at each lead, over a game of ten generated throws.

python -m benchmarks.leads [--quick] [--json]

The machine learns from round to round, as in play. No server or hand recogniser takes part.
"""

from collections import Counter

import numpy as np

from benchmarks.generated_throws import class_throws
from benchmarks.reporting import run
from game_rules.games.rps.machine_memory import History
from game_rules.games.rps.settings import MachineSettings
from game_rules.games.rps.what_beats_what import BEATEN_BY, result_of
from game_rules.throws.key_frames import FRAME_MS
from game_rules.throws.moves import MOVES
from game_rules.throws.predictor import Predictor
from game_rules.throws.trace import Trace

LEADS_MS = (40, 80, 120, 160, 200, 250, 300, 400)


def shares_at(lead_ms: int, pupils: int, predictor: Predictor) -> dict[str, float]:
    # The newest frame at a cutoff is half a frame old, on average.
    times_ms = (np.arange(-24, 14) + 0.5) * FRAME_MS - lead_ms
    moves, hands = class_throws(MachineSettings().rounds, pupils, times_ms)
    histories: list[History] = [[] for _ in range(pupils)]
    counts: Counter[str] = Counter()
    for thrown, shown in zip(moves, hands, strict=True):
        traces = [Trace(times_ms, hand, None, 1, 1) for hand in shown]
        guesses = predictor.predict(traces, predictor.prepare_each(histories, lead_ms), lead_ms)
        examples = predictor.study(traces)
        for history, move, guess, example in zip(histories, thrown, guesses, examples, strict=True):
            history.append((example, MOVES[move]))
            if guess:
                counts.update([result_of(MOVES[move], BEATEN_BY[guess.move]), guess.by])
    guessed = counts["motion"] + counts["habit"]
    return {name: 100 * counts[name] / guessed for name in ("win", "draw", "loss", "motion")}


def measure(quick: bool) -> dict[str, float]:
    predictor = Predictor.bundled()
    return {
        f"lead_{lead_ms}_{name}_percent": share
        for lead_ms in LEADS_MS
        for name, share in shares_at(lead_ms, 10 if quick else 600, predictor).items()
    }


if __name__ == "__main__":
    run(measure, __doc__)
