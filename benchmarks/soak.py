"""Whether memory stays flat with 900 pupils playing Beat the Machine for ten minutes.

python -m benchmarks.soak [--quick] [--json]
"""

from statistics import mean

from benchmarks.capacity.relay_class import ROUND_MS
from benchmarks.capacity.trial import on_handplay, p99
from benchmarks.reporting import run
from server.network.listeners import allow_many_sockets


def measure(quick: bool) -> dict[str, float]:
    allow_many_sockets()
    trial = on_handplay("rps", pupils=900, rounds=12 if quick else 74)
    memory_mb = trial.memory_mb
    return {
        "minutes": trial.seconds / 60,
        "memory_at_start_mb": memory_mb[0],
        "memory_half_way_mb": memory_mb[len(memory_mb) // 2],
        "memory_at_end_mb": memory_mb[-1],
        "memory_at_most_mb": max(memory_mb),
        "percent_of_core_at_start": _percent_of_core(trial.cpu_by_round_s[:5]),
        "percent_of_core_at_end": _percent_of_core(trial.cpu_by_round_s[-5:]),
        "freeze_p99_ms": p99(trial.freeze_delays_ms),
    }


def _percent_of_core(cpu_by_round_s: list[float]) -> float:
    return 100 * mean(cpu_by_round_s) / (ROUND_MS / 1000)


if __name__ == "__main__":
    run(measure, __doc__)
