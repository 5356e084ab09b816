"""How the bytes that a room sends grow with ten times the pupils.

python -m benchmarks.school_wifi.class_size [--quick] [--json]

The pupils, the wall and the teacher are sockets that greet as the pages do, and the proxy counts
every byte sent to them. In a round, everyone guesses rightly, one at a time. It is counted from the
first guess until the results have arrived, so the opening view and the ink do not dilute it.
The link's pulse is left out, since it costs a page the same each second whatever the class does.
"""

import asyncio
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.capacity.handplay_class import PageSocket
from benchmarks.local_server import LocalServer
from benchmarks.reporting import run
from benchmarks.school_wifi.proxy import WifiLink
from clients.simulated.classroom import open_room
from clients.simulated.pupil import joining
from game_rules.protocol.messages import Greeting, Teach, Watch
from game_rules.protocol.patches import Json
from server.network.listeners import allow_many_sockets

SHORTEST_GAP_S = 0.1
"""Between two pupils' moves. Much closer, and the server would make one update of both."""
_PATIENCE_S = 120
_FRAME_HEADER_BYTES = 2


class CountingPulses(PageSocket):
    pulse_bytes = 0

    def on_text(self, data: bytes) -> None:
        super().on_text(data)
        if data.startswith(b'{"type":"pulse"'):
            self.pulse_bytes += _FRAME_HEADER_BYTES + len(data)


class Sent(NamedTuple):
    in_lobby: int
    in_round: int


async def until(pages: Sequence[PageSocket], condition: Callable[[Json], object]) -> None:
    async with asyncio.timeout(_PATIENCE_S):
        for page in pages:
            while not (page.view and condition(page.view)):  # noqa: ASYNC110
                await asyncio.sleep(0.01)


async def bytes_sent(server: LocalServer, mode: str, size: int, gap_s: float) -> Sent:
    code = await open_room(server.url, server.key, simulated=True)
    pages: list[CountingPulses] = []
    async with WifiLink(server.port) as link:

        def so_far() -> int:
            return link.bytes_to["device"] - sum(page.pulse_bytes for page in pages)

        async def enter(greeting: Greeting) -> PageSocket:
            pages.append(await CountingPulses().open(link.port, f"/socket/{code}"))
            pages[-1].greet(greeting)
            await asyncio.sleep(gap_s)
            return pages[-1]

        teacher = await enter(Teach(key=server.key))
        await until(pages, bool)
        await enter(Watch(screen_token=teacher.token))
        await until(pages, bool)
        empty = so_far()
        pupils = [await enter(joining("")) for _ in range(size)]
        await until(pages, lambda view: sum(t["people"] for t in view["scene"]["teams"]) == size)
        in_lobby = so_far() - empty

        settings = {"game": "air-art", "mode": mode, "turn_seconds": 300}
        teacher.say(type="configure", settings=settings)
        teacher.say(type="control", do="start")
        await until(pages, lambda view: (view["stage"] or {}).get("phase") == "drawing")
        before = so_far()
        for pupil in (each for each in pupils if not each.view["stage"]["brush"]):
            guess = {"type": "guess", "text": teacher.view["stage"]["prompt"]}
            pupil.say(type="act", round=1, action=guess)
            await asyncio.sleep(gap_s)
        await until(pages, lambda view: view["scene"]["phase"] == "results")
        if not all(seat["score"]["gained"] for seat in teacher.view["seats"]):
            raise RuntimeError("Not everyone scored, so this was not a round of right guesses.")
        return Sent(in_lobby, so_far() - before)


async def growth(server: LocalServer, mode: str, small: int) -> dict[str, float]:
    """The small class moves at the large one's pace, and then takes as long. The worse counts."""
    large, *smalls = await asyncio.gather(
        bytes_sent(server, mode, 10 * small, SHORTEST_GAP_S),
        bytes_sent(server, mode, small, SHORTEST_GAP_S),
        bytes_sent(server, mode, small, 10 * SHORTEST_GAP_S),
    )
    return {
        f"{mode}_kb_with_{10 * small}": large.in_round / 1000,
        f"{mode}_bytes_growth": large.in_round / min(each.in_round for each in smalls),
        "lobby_bytes_growth": large.in_lobby / min(each.in_lobby for each in smalls),
    }


def measure(quick: bool) -> dict[str, float]:
    allow_many_sockets()
    figures: dict[str, float] = {}
    modes = ["together"] if quick else ["together", "race"]
    with tempfile.TemporaryDirectory() as scratch, LocalServer(Path(scratch) / "data") as server:
        for mode in modes:
            figures |= asyncio.run(growth(server, mode, 8 if quick else 20))
    worse = max(figures[f"{mode}_bytes_growth"] for mode in modes)
    return {"right_guesses_bytes_growth": worse, **figures}


if __name__ == "__main__":
    run(measure, __doc__)
