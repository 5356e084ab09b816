"""Whether one core holds 1,500 pupils, over plain sockets and over TLS.

python -m benchmarks.capacity.one_core [--quick] [--json]
"""

from benchmarks.capacity.trial import GAMES, on_handplay, p99
from benchmarks.reporting import run
from server.network.listeners import allow_many_sockets


def at_capacity(pupils: int, rounds: int) -> dict[str, float]:
    figures: dict[str, float] = {}
    for tls in (False, True):
        load = f"at_{pupils}_tls" if tls else f"at_{pupils}"
        trials = {name: on_handplay(game, pupils, rounds, tls=tls) for game, name in GAMES.items()}
        figures[f"freeze_p99_ms_{load}"] = p99(trials["rps"].freeze_delays_ms)
        figures[f"ink_p99_ms_{load}"] = p99(trials["air_art"].ink_delays_ms)
        for name, trial in trials.items():
            figures[f"{name}_percent_of_core_{load}"] = trial.percent_of_core
            figures[f"{name}_memory_mb_{load}"] = max(trial.memory_mb)
    return figures


def measure(quick: bool) -> dict[str, float]:
    allow_many_sockets()
    return at_capacity(pupils=30, rounds=1) if quick else at_capacity(pupils=1_500, rounds=3)


if __name__ == "__main__":
    run(measure, __doc__)
