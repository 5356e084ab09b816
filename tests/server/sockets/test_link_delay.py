import asyncio
import re
from contextlib import asynccontextmanager

import pytest

from clients.connecting import enter_room
from clients.simulated.pupil import joining
from game_rules.games.rps.actions import Throw
from game_rules.games.rps.settings import DuelSettings
from game_rules.protocol.commands import Act
from server import limits
from server.sockets.link_delay import LinkDelay
from tests.support.sockets import read_csv, until


@pytest.mark.parametrize(
    ("trips_ms", "delay_ms"),
    [([], 0), ([80], 80), ([40, 900, 50], 50), ([5_000] * 9, limits.LINK_DELAY_MS)],
    ids=["never answers", "just joined", "one slow pong", "holds every pong back"],
)
def test_the_delay_is_the_usual_round_trip_up_to_a_cap(trips_ms, delay_ms):
    link = LinkDelay()
    for trip_ms in trips_ms:
        link.note_ping(1_000)
        link.note_pong(1_000 + trip_ms)
        link.note_pong(99_000)  # One that nobody asked for.
    assert link.ms == delay_ms


@asynccontextmanager
async def slow_link(server, each_way_s):
    """Yields the URL of a relay to the server that delays every byte."""

    async def carry(reader, writer):
        while data := await reader.read(65_536):
            asyncio.get_running_loop().call_later(each_way_s, writer.write, data)

    async def relay(near_reader, near_writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", server.port)
        await asyncio.gather(carry(near_reader, far_writer), carry(far_reader, near_writer))

    listening = await asyncio.start_server(relay, "127.0.0.1", 0)
    yield f"http://127.0.0.1:{listening.sockets[0].getsockname()[1]}"
    listening.close()


async def test_a_slow_link_is_credited_and_a_late_tap_that_claims_to_be_early_is_not(lesson):
    (cheat,) = await lesson.join("Cheat")
    async with (
        slow_link(lesson.server, 0.1) as url,
        enter_room(url, lesson.code, joining("Far")) as far,
    ):
        await lesson.begin(DuelSettings(move_ms=300))
        await until(far, lambda view: view.stage)
        reveal_ms = far.view.stage.schedule.reveal_ms
        tap = Act(round=1, action=Throw(move="paper", made_ms=reveal_ms))
        for pupil, after_ms in ((far, -500), (cheat, 560)):
            sent_ms = far.view.scene.round.origin_ms + reveal_ms + after_ms
            await asyncio.sleep((sent_ms - pupil.server_ms()) / 1000)
            await pupil.send(tap)
        await until(far, lambda view: view.scene.phase == "results")

    far_delay_ms = re.findall(rb'"link_delay_ms":(\d+)', await lesson.log("jsonl"))[0]
    assert 195 <= int(far_delay_ms) <= limits.LINK_DELAY_MS
    outcomes = {row["player"]: row["outcome"] for row in read_csv(await lesson.log())[:2]}
    assert outcomes == {"Cheat": "late", "Far": "win"}
