"""How long a room waits while a client abuses the room next door, and whether a class can join.

python -m benchmarks.neighbours [--quick] [--json]
"""

import asyncio
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing import get_context
from multiprocessing.synchronize import Event
from pathlib import Path

import numpy as np

from benchmarks.abuses import ABUSES, Abuse, Target
from benchmarks.local_server import LocalServer
from benchmarks.reporting import run
from benchmarks.waits import crowd_joins_ms
from clients.connecting import enter_room
from clients.connection import Connection
from clients.simulated.classroom import open_room
from game_rules.protocol.commands import Lock
from game_rules.protocol.messages import Ping, Pong, Teach
from server.network.listeners import allow_many_sockets

_BETWEEN_QUESTIONS_S = 0.03  # Longer than a room leaves between updates.


async def ping_ms(teacher: Connection) -> float:
    last, began = teacher.heard[Pong], time.perf_counter()
    await teacher.send(Ping(client_ms=1000 * began))
    await teacher.until(lambda: teacher.heard[Pong] is not last)
    return 1000 * (time.perf_counter() - began)


async def answer_ms(teacher: Connection) -> float:
    """From a command to the view that shows it, which is sent only once it is on disk."""
    locked, began = not teacher.view.scene.locked, time.perf_counter()
    await teacher.send(Lock(locked=locked))
    await teacher.until(lambda: teacher.view.scene.locked == locked)
    return 1000 * (time.perf_counter() - began)


async def no_abuse(_: Target) -> None:
    await asyncio.Event().wait()


async def figures_during(
    server: LocalServer, abuse: Abuse, seconds: float, scale: float
) -> dict[str, float]:
    ours, theirs = [await open_room(server.url, server.key, simulated=True) for _ in range(2)]
    pings_ms, answers_ms = [], []
    with _going_on(abuse, Target(server.port, server.https_port, theirs, server.key, scale)) as go:
        async with enter_room(server.url, ours, Teach(key=server.key)) as teacher:
            go.set()
            ends = time.perf_counter() + seconds
            while time.perf_counter() < ends:
                await asyncio.sleep(_BETWEEN_QUESTIONS_S)
                pings_ms.append(await ping_ms(teacher))
                answers_ms.append(await answer_ms(teacher))
        joined_ms = await crowd_joins_ms(server)
    return {
        "ping_p99_ms": float(np.percentile(pings_ms, 99)),
        "answer_p99_ms": float(np.percentile(answers_ms, 99)),
        "slowest_ms": max(*pings_ms, *answers_ms),
        "join_200_at_once_ms": joined_ms,
    }


@contextmanager
def _going_on(abuse: Abuse, target: Target) -> Iterator[Event]:
    """In another process, so that its own work is not counted as the server's delay."""
    context = get_context("spawn")
    ready, go = context.Event(), context.Event()
    process = context.Process(target=_carry_out, args=(abuse, target, ready, go))
    process.start()
    try:
        ready.wait(60)
        yield go
        if not process.is_alive():
            raise RuntimeError(f"{abuse.__name__} stopped before the measuring did.")
    finally:
        process.kill()
        process.join()


def _carry_out(abuse: Abuse, target: Target, ready: Event, go: Event) -> None:
    allow_many_sockets()
    ready.set()
    go.wait()
    asyncio.run(abuse(target))


def measure(quick: bool) -> dict[str, float]:
    figures: dict[str, float] = {}
    for abuse in (no_abuse, *ABUSES):
        with tempfile.TemporaryDirectory() as scratch, LocalServer(Path(scratch, "data")) as server:
            found = asyncio.run(figures_during(server, abuse, 3 if quick else 20, scale=1))
        figures |= {f"{abuse.__name__}_{name}": figure for name, figure in found.items()}
    return figures


if __name__ == "__main__":
    run(measure, __doc__)
