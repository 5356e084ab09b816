"""What people wait for: the command line, the page, a crowd joining, and a late join.

python -m benchmarks.waits [--quick] [--json]
"""

import asyncio
import statistics
import subprocess
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path

import httpx

from benchmarks.capacity.handplay_class import PageSocket
from benchmarks.local_server import HANDPLAY, LocalServer
from benchmarks.reporting import run
from clients.connecting import enter_room
from clients.simulated.classroom import open_room
from clients.simulated.pupil import joining
from game_rules import limits
from game_rules.games.air_art.actions import Begin
from game_rules.games.air_art.settings import AirArtSettings
from game_rules.protocol.commands import Act, Configure, Control
from game_rules.protocol.frames import Pointer
from game_rules.protocol.messages import Teach
from server.limits import MESSAGES_ON_SOCKET


def help_ms() -> float:
    began = time.perf_counter()
    subprocess.run([*HANDPLAY, "--help"], check=True, capture_output=True)
    return 1000 * (time.perf_counter() - began)


def pupil_page_kb(server: LocalServer) -> float:
    """As sent, with its script, style, icon and font."""
    with httpx.Client(base_url=server.url, trust_env=False) as http:
        font = http.get("/assets/pupil.css").text.split("url(")[1].split(")")[0].strip('"./')
        files = ("/", *(f"/assets/{name}" for name in ("pupil.js", "pupil.css", "icon.svg", font)))
        return sum(http.get(file).raise_for_status().num_bytes_downloaded for file in files) / 1000


async def crowd_joins_ms(server: LocalServer) -> float:
    """Until the last of a full room, who all press Join together, has their seat."""
    code = await open_room(server.url, server.key, simulated=True)

    async def join(page: PageSocket) -> None:
        (await page.open(server.port, f"/socket/{code}")).greet(joining(""))
        await page.seated.wait()

    pages, began = [PageSocket() for _ in range(limits.PLAYERS)], time.perf_counter()
    await asyncio.gather(*map(join, pages))
    elapsed_ms = 1000 * (time.perf_counter() - began)
    for page in pages:
        page.close()
    return elapsed_ms


async def late_join_ms(server: LocalServer, points: int) -> float:
    """Until a newcomer has a board with this many points of ink."""
    code = await open_room(server.url, server.key, simulated=True)
    async with AsyncExitStack() as stack:
        for first in range(0, points, MESSAGES_ON_SOCKET.burst - 100):  # A socket may send no more.
            async with enter_room(server.url, code, Teach(key=server.key)) as teacher:
                if not first:
                    await teacher.send(Configure(settings=AirArtSettings(one_camera=True)))
                    await teacher.send(Control(do="start"))
                    await teacher.send(Act(round=1, action=Begin()))
                for point in range(first, min(first + MESSAGES_ON_SOCKET.burst - 100, points)):
                    await teacher.send(Pointer(point % 97 / 97, point % 89 / 89, True).encode())
        received: list[str | bytes] = []
        began = time.perf_counter()
        await stack.enter_async_context(
            enter_room(server.url, code, joining(""), on_data=received.append)
        )
        elapsed_ms = 1000 * (time.perf_counter() - began)
    if max(map(len, received)) < points:
        raise RuntimeError("The newcomer did not get the whole board.")
    return elapsed_ms


def measure(quick: bool) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as scratch, LocalServer(Path(scratch) / "data") as server:
        full = 5_000 if quick else limits.POINTS_ON_BOARD
        return {
            "help_ms": statistics.median(help_ms() for _ in range(1 if quick else 9)),
            "pupil_page_kb": pupil_page_kb(server),
            "join_200_at_once_ms": asyncio.run(crowd_joins_ms(server)),
            "late_join_full_board_ms": asyncio.run(late_join_ms(server, full)),
        }


if __name__ == "__main__":
    run(measure, __doc__)
