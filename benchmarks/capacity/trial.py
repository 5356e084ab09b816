"""One server under one game's load, for a while."""

import asyncio
import csv
import gc
import io
import json
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from random import Random

import numpy as np
import psutil
import uvloop

from benchmarks.capacity.handplay_class import HandplayClass
from benchmarks.capacity.hands import CLASS_SIZE, THROW, Tally, at, now_ms
from benchmarks.capacity.relay_class import ROUND_MS, RelayClass, running_relay
from benchmarks.local_server import LocalServer
from server.exports.export import export

GAMES = {"rps": "rps", "air-art": "air_art"}
"""Each with its name in the figures."""

# Classes start at odd moments through one round. After another, all are in full play.
_SETTLING_MS = 2 * ROUND_MS


@dataclass(slots=True)
class Trial:
    frames: int
    ink_delays_ms: list[float]
    memory_mb: list[float]
    """Once each round."""
    cpu_by_round_s: list[float]
    freeze_delays_ms: list[int] = field(default_factory=list)

    @property
    def cpu_s(self) -> float:
        return sum(self.cpu_by_round_s)

    @property
    def seconds(self) -> float:
        return len(self.cpu_by_round_s) * ROUND_MS / 1000

    @property
    def percent_of_core(self) -> float:
        return 100 * self.cpu_s / self.seconds


def p99(values: list[float] | list[int]) -> float:
    return float(np.percentile(values, 99))


def on_handplay(game: str, pupils: int, rounds: int, *, tls: bool = False) -> Trial:
    """`rounds` is the length of the measurement, in throws of Beat the Machine."""
    with tempfile.TemporaryDirectory() as scratch, LocalServer(Path(scratch) / "data") as server:
        new_class = partial(HandplayClass, server, game, tls=tls)
        trial = uvloop.run(_run(server.process.pid, pupils, rounds, new_class))
        server.kill()  # Or it would play on without the pupils, whose sockets are now closed.
        log = b"".join(export(server.folder.evidence, "csv", None)).decode("utf-8-sig")
        trial.freeze_delays_ms = _freeze_delays_ms(server)
    rows = list(csv.DictReader(io.StringIO(log)))
    if any(row["outcome"] in ("void", "no_throw") for row in rows):
        raise RuntimeError("Some rounds were not played in full, so the figures would flatter.")
    return trial


def _freeze_delays_ms(server: LocalServer) -> list[int]:
    """From each throw's cutoff until its last seat was sealed."""
    delays_ms = {}
    lines = b"".join(export(server.folder.evidence, "jsonl", None)).splitlines()
    for record in map(json.loads, lines[1:]):
        if (lead_ms := record["event"].get("facts", {}).get("lead_ms")) is not None:
            delays_ms[record["room"], record["event"]["round"]] = THROW.lead_ms - lead_ms
    return [*delays_ms.values()]


def on_relay(game: str, pupils: int, rounds: int) -> Trial:
    with running_relay() as (pid, port):
        return uvloop.run(_run(pid, pupils, rounds, lambda *each: RelayClass(port, game, *each)))


async def _run(
    pid: int,
    pupils: int,
    rounds: int,
    new_class: Callable[[Tally, Random], HandplayClass | RelayClass],
) -> Trial:
    tally, chance, server = Tally(), Random(1), psutil.Process(pid)
    classes = [new_class(tally, Random(number)) for number in range(pupils // CLASS_SIZE)]
    for each in classes:
        await each.join()
    gc.collect()
    gc.disable()  # A collection here would be counted as the server's delay.
    try:
        for each in classes:
            at(now_ms() + chance.uniform(0, ROUND_MS if len(classes) > 1 else 0), each.start)
        await asyncio.sleep((_SETTLING_MS if len(classes) > 1 else ROUND_MS) / 1000)
        tally.frames, tally.ink_delays_ms = 0, []
        cpu_s, memory_mb = [_cpu_s(server)], []
        for _ in range(rounds):
            await asyncio.sleep(ROUND_MS / 1000)
            memory_mb.append(server.memory_info().rss / 1e6)
            cpu_s.append(_cpu_s(server))
    finally:
        gc.enable()
    sockets = [socket for each in classes for socket in each.sockets]
    if any(socket.closed for socket in sockets):
        raise RuntimeError("The server dropped a pupil.")
    for socket in sockets:
        socket.close()
    by_round_s = np.diff(cpu_s).tolist()
    return Trial(tally.frames, tally.ink_delays_ms, memory_mb, by_round_s)


def _cpu_s(server: psutil.Process) -> float:
    """Of every thread and child, living or ended."""
    everyone = [server, *server.children(recursive=True)]
    return float(sum(sum(process.cpu_times()[:4]) for process in everyone))
