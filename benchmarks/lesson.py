"""How soon the server is ready, and how long ink takes to cross a class of 30.

python -m benchmarks.lesson [--quick] [--json]
"""

import asyncio
import gc
import statistics
import tempfile
import time
from contextlib import AsyncExitStack
from itertools import cycle
from pathlib import Path
from random import Random

import numpy as np

from benchmarks.local_server import LocalServer
from benchmarks.reporting import run
from clients.connecting import enter_room
from clients.connection import Connection
from clients.games.air_art.doodles import DOODLES, hand_at, movements
from clients.simulated.classroom import open_room
from clients.simulated.hand import camera_frame
from clients.simulated.pupil import joining
from game_rules.games.air_art.actions import Guess
from game_rules.games.air_art.settings import AirArtSettings
from game_rules.games.air_art.views import TurnView
from game_rules.ink.canvas import Mark, Op, decode_marks
from game_rules.protocol.commands import Act, Configure, Control
from game_rules.protocol.messages import Teach

PUPILS = 30
FRAME_S = 1 / 30
MEAN_THINKING_S = 8
GAMES = {
    "together": AirArtSettings(mode="together"),
    "race": AirArtSettings(mode="race"),
    "race_with_computer": AirArtSettings(mode="race", computer=True, bank="hard"),
}


class InkTimer:
    """Notes when each mark reaches one pupil, and when they send each frame."""

    def __init__(self) -> None:
        self.sent_s: list[float] = []
        self.arrivals: list[tuple[tuple[int, Mark], float]] = []

    def __call__(self, data: str | bytes) -> None:
        now_s = time.perf_counter()
        if isinstance(data, bytes):
            marks = (mark for mark in decode_marks(data[1:]) if mark.op <= Op.HOVER)
            self.arrivals += [((data[0], mark), now_s) for mark in marks]


def _delays_ms(timers: list[InkTimer]) -> list[float]:
    """Each frame makes one mark for its artist, so an artist's nth mark answers their nth frame."""
    sent_s = {
        mark: at_s
        for timer in timers
        for (mark, _), at_s in zip(timer.arrivals, timer.sent_s, strict=False)
    }
    return [1000 * (at_s - sent_s[mark]) for timer in timers for mark, at_s in timer.arrivals]


async def ink_delays_ms(server: LocalServer, settings: AirArtSettings, seconds: int) -> list[float]:
    """From each landmark frame sent to its ink received, at every pupil who sees that board."""
    code = await open_room(server.url, server.key, simulated=True)
    timers = [InkTimer() for _ in range(PUPILS)]
    async with AsyncExitStack() as stack:
        teacher = await stack.enter_async_context(
            enter_room(server.url, code, Teach(key=server.key))
        )
        pupils = [
            await stack.enter_async_context(
                enter_room(server.url, code, joining(""), on_data=timer)
            )
            for timer in timers
        ]
        await teacher.send(Configure(settings=settings))
        await teacher.send(Control(do="start"))
        gc.freeze()  # A collection here would be counted as the server's delay.
        await asyncio.gather(
            *(
                _play(pupil, seconds, timer.sent_s)
                for pupil, timer in zip(pupils, timers, strict=True)
            )
        )
        await teacher.send(Control(do="end_lesson"))
    return _delays_ms(timers)


async def _play(pupil: Connection, seconds: int, sent_s: list[float]) -> None:
    await pupil.until(lambda: getattr(pupil.view.stage, "phase", None) == "drawing")
    turn, chance = pupil.view.stage, Random(pupil.welcome.seat)
    end_s = time.perf_counter() + seconds
    if isinstance(turn, TurnView) and turn.brush:
        for position, pinching in cycle(list(movements(chance.choice(DOODLES)))):
            frame = camera_frame([hand_at(position, pinching=pinching)], pupil.server_ms())
            sent_s.append(time.perf_counter())
            await pupil.send(frame)
            await asyncio.sleep(FRAME_S)
            if time.perf_counter() > end_s:
                return
    while (wait_s := chance.expovariate(1 / MEAN_THINKING_S)) < end_s - time.perf_counter():
        await asyncio.sleep(wait_s)
        await pupil.send(Act(round=1, action=Guess(text=f"guess {chance.random():.4f}")))


def ready_s(server: LocalServer) -> float:
    """From launching the process to the first answer from /healthz."""
    began = time.perf_counter()
    with server:
        return time.perf_counter() - began


def measure(quick: bool) -> dict[str, float]:
    starts, seconds = (1, 1) if quick else (7, 30)
    with tempfile.TemporaryDirectory() as scratch:
        servers = [LocalServer(Path(scratch) / f"data{start}") for start in range(starts)]
        figures = {"ready_first_start_s": statistics.median(map(ready_s, servers))}
        with servers[0] as server:
            for mode, settings in GAMES.items():
                delays_ms = asyncio.run(ink_delays_ms(server, settings, seconds))
                figures[f"ink_{mode}_p50_ms"] = float(np.percentile(delays_ms, 50))
                figures[f"ink_{mode}_p99_ms"] = float(np.percentile(delays_ms, 99))
        figures["ready_later_s"] = statistics.median(ready_s(servers[0]) for _ in range(starts))
    return figures


if __name__ == "__main__":
    run(measure, __doc__)
