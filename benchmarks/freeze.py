"""How soon after the cutoff a class of 30 is frozen, predicted and committed.

python -m benchmarks.freeze [--quick] [--json]

That includes the wait for each camera's next frame, up to 33 ms, which is when it says all is sent.
"""

import asyncio
import gc
import json
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random

import numpy as np

from benchmarks.local_server import LocalServer
from benchmarks.reporting import run
from clients.connecting import enter_room
from clients.connection import Connection
from clients.simulated.classroom import Classroom, open_room
from clients.simulated.pupil import joining, take_part
from game_rules.games.rps.settings import MachineSettings
from game_rules.games.rps.views import ThrowView
from game_rules.protocol.messages import Teach

PUPILS = 30


class SealTimer:
    """Notes when the last of a class's commitments arrives in each round, on the server's clock."""

    def __init__(self) -> None:
        self.delays_ms: dict[int, float] = {}
        self.teacher: Connection | None = None

    def __call__(self, data: str | bytes) -> None:
        if self.teacher and isinstance(data, str) and data.startswith('{"type":"commitment"'):
            now_ms, view = self.teacher.server_ms(), self.teacher.view
            if view.scene.round and isinstance(view.stage, ThrowView):
                cutoff_ms = view.scene.round.origin_ms + view.stage.schedule.cutoff_ms
                self.delays_ms[json.loads(data)["round"]] = now_ms - cutoff_ms


async def delays_ms(server: LocalServer, settings: MachineSettings) -> list[float]:
    code, timer = await open_room(server.url, server.key, simulated=True), SealTimer()
    async with AsyncExitStack() as stack:
        timer.teacher = await stack.enter_async_context(
            enter_room(server.url, code, Teach(key=server.key))
        )
        pupils = [
            await stack.enter_async_context(
                enter_room(server.url, code, joining(""), on_data=timer)
            )
            for _ in range(PUPILS)
        ]
        playing = [asyncio.create_task(take_part(p, {}, Random(n))) for n, p in enumerate(pupils)]
        await asyncio.sleep(0.2)
        gc.freeze()  # A collection here would be counted as the server's delay.
        await Classroom(code, timer.teacher, pupils).play(settings)
        for task in playing:
            task.cancel()
    return list(timer.delays_ms.values())


def measure(quick: bool) -> dict[str, float]:
    games = {"ours": MachineSettings(rounds=1 if quick else 50, move_ms=300)}
    games["classic"] = games["ours"].model_copy(
        update={"predictor": "classic", "training": "artificial"}
    )
    figures = {}
    with tempfile.TemporaryDirectory() as scratch, LocalServer(Path(scratch) / "data") as server:
        for name, settings in games.items():
            delays = asyncio.run(delays_ms(server, settings))
            figures[f"sealed_{name}_p50_ms"] = float(np.percentile(delays, 50))
            figures[f"sealed_{name}_p99_ms"] = float(np.percentile(delays, 99))
    return figures


if __name__ == "__main__":
    run(measure, __doc__)
