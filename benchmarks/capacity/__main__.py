"""Handplay's server CPU over a bare Colyseus relay's, and how many pupils one core holds.

python -m benchmarks.capacity [--quick] [--json]
"""

from benchmarks.capacity.one_core import at_capacity
from benchmarks.capacity.trial import GAMES, on_handplay, on_relay, p99
from benchmarks.reporting import run
from server.network.listeners import allow_many_sockets


def measure(quick: bool) -> dict[str, float]:
    allow_many_sockets()
    figures = compare(pupils=300 if quick else 900, rounds=2 if quick else 5)
    return figures if quick else figures | at_capacity(pupils=1_500, rounds=3)


def compare(pupils: int, rounds: int) -> dict[str, float]:
    figures: dict[str, float] = {"pupils": pupils}
    for game, name in GAMES.items():
        ours, relay = on_handplay(game, pupils, rounds), on_relay(game, pupils, rounds)
        figures[f"{name}_cpu_ratio"] = ours.cpu_s / relay.cpu_s
        for server, trial in (("handplay", ours), ("relay", relay)):
            figures[f"{name}_{server}_percent_of_core"] = trial.percent_of_core
            figures[f"{name}_{server}_frames_sent"] = trial.frames
            figures[f"{name}_{server}_us_per_frame"] = 1e6 * trial.cpu_s / trial.frames
            figures[f"{name}_{server}_memory_mb"] = max(trial.memory_mb)
        if game == "rps":
            figures["freeze_p99_ms"] = p99(ours.freeze_delays_ms)
        else:
            figures["ink_p99_ms"] = p99(ours.ink_delays_ms)
            figures["relay_ink_p99_ms"] = p99(relay.ink_delays_ms)
    worse = max(figures[f"{name}_cpu_ratio"] for name in GAMES.values())
    return {"cpu_ratio": worse, **figures}


if __name__ == "__main__":
    run(measure, __doc__)
