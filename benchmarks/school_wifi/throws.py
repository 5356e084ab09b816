"""Whether delay hides a hand from the machine, and whether a stall forfeits a tap.

python -m benchmarks.school_wifi.throws [--quick] [--json]

Every pupil is the real page in Chromium, over TLS. Generated throws take the place of the camera
and the tracker, which is given 25 ms a frame. The same throws are made at each delay and at the
same moments, so any gap between the shares is the link's doing and not the luck of the sample.
"""

import asyncio
import csv
import io
import tempfile
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
from playwright.async_api import Browser, Page

from benchmarks.chromium import chromium, new_device
from benchmarks.generated_throws import class_throws
from benchmarks.local_server import LocalServer
from benchmarks.reporting import run
from benchmarks.school_wifi.proxy import WifiLink
from clients.connecting import enter_room
from clients.connection import Connection
from clients.simulated.classroom import open_room
from clients.simulated.hand import FRAME_HEIGHT
from game_rules.games.rps.settings import LEAD_PRESETS_MS, DuelSettings, MachineSettings
from game_rules.games.rps.views import ThrowView
from game_rules.protocol.commands import Configure, Control
from game_rules.protocol.messages import Teach
from game_rules.throws.key_frames import FRAME_MS
from server.exports.export import export

ROUND_TRIPS_MS = (0, 150, 300)
JITTER_SHARE = 0.1
LEAD_MS = LEAD_PRESETS_MS["sharp"]
"""Where throws are taking shape, so that each frame which is lost shows most."""
TIMES_MS = (np.arange(-24, 26) + 0.5) * FRAME_MS - LEAD_MS

_STAND_INS = """
  localStorage.setItem("guide-seen", "true");
  const now = () => performance.timeOrigin + performance.now();
  let [firstMs, hands] = [0, []];
  window.showThrow = (given) => ([firstMs, hands] = given);
  window.pressAt = ([key, atMs]) => setTimeout(
    () => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true })),
    atMs - now(),
  );

  navigator.mediaDevices.getUserMedia = async () => new MediaStream();
  HTMLVideoElement.prototype.play = async () => {};
  HTMLVideoElement.prototype.requestVideoFrameCallback = (onFrame) => {
    const next = Math.round((now() - firstMs) / FRAME_MS) + 1;
    return setTimeout(onFrame, firstMs + next * FRAME_MS - now());
  };
  window.createImageBitmap = async () => ({ width: 640, height: 480 });
  window.Worker = class {
    constructor() {
      setTimeout(() => this.onmessage({ data: { type: "ready" } }));
    }
    postMessage(message) {
      if (!message?.picture) return;
      const number = Math.round((performance.timeOrigin + message.capturedMs - firstMs) / FRAME_MS);
      const landmarks = Float32Array.from(hands[Math.min(number, hands.length - 1)] ?? []);
      const data = { type: "hands", landmarks, world: new Float32Array() };
      setTimeout(() => this.onmessage({ data }), 25);
    }
    terminate() {}
  };
""".replace("FRAME_MS", str(FRAME_MS))


class Pupil(NamedTuple):
    page: Page
    link: WifiLink
    twin: int
    """Which of the generated pupils this is. Each plays once at every delay."""


def _name(round_trip_ms: int, twin: int) -> str:
    return f"Pupil {round_trip_ms} {twin}"


async def _join(browser: Browser, link: WifiLink, code: str, name: str) -> Page:
    page = await new_device(browser, _STAND_INS)
    await page.set_viewport_size({"width": 360, "height": 400})
    await page.emulate_media(reduced_motion="reduce")
    await page.goto(f"https://localhost:{link.port}/?room={code}")
    await page.get_by_label("Your name").fill(name)
    await page.get_by_role("button", name="Join", exact=True).click()
    await page.locator(".seated").wait_for()
    return page


async def _reveals_ms(
    teacher: Connection, settings: MachineSettings | DuelSettings, rounds: int
) -> AsyncIterator[float]:
    """Plays this many throws, and gives the time of each one's reveal by the wall clock."""
    await teacher.send(Configure(settings=settings))
    await teacher.send(Control(do="start"))
    for number in range(rounds):
        if number:
            await teacher.send(Control(do="skip"))
        await teacher.until(lambda: teacher.view.scene.phase == "round")
        shown, throw = teacher.view.scene.round, teacher.view.stage
        assert shown
        assert isinstance(throw, ThrowView)
        yield shown.origin_ms + throw.schedule.reveal_ms - teacher.server_ms() + time.time() * 1000
        await teacher.until(lambda: teacher.view.scene.phase != "round")
    await teacher.send(Control(do="end_game"))
    await teacher.until(lambda: teacher.view.scene.phase == "podium")


async def _tap_into_stalls(teacher: Connection, pupils: Sequence[Pupil], rounds: int) -> None:
    chance, loop = Random(0), asyncio.get_running_loop()
    for settings in (MachineSettings(), DuelSettings()):
        async for reveal_ms in _reveals_ms(teacher, settings, rounds):
            for page, link, twin in pupils:
                tap_ms, seconds = reveal_ms - chance.uniform(0, 600), chance.uniform(1, 3)
                stall_s = tap_ms / 1000 - chance.uniform(0, 0.9)
                loop.call_later(stall_s - time.time(), link.stall, seconds)
                await page.evaluate("given => pressAt(given)", ["rps"[twin % 3], tap_ms])


async def _throw_by_hand(teacher: Connection, pupils: Sequence[Pupil], rounds: int) -> None:
    _, hands = class_throws(rounds, len(pupils) // len(ROUND_TRIPS_MS), TIMES_MS)
    images = iter((hands / [1, FRAME_HEIGHT, 1]).reshape(*hands.shape[:3], -1).round(4))
    await teacher.send(Control(do="lobby"))
    for page, _, _ in pupils:
        await page.get_by_role("button", name="Use my camera", exact=True).click()
    async for reveal_ms in _reveals_ms(
        teacher, MachineSettings(lead_ms=LEAD_MS, rounds=rounds), rounds
    ):
        first_ms, shown = reveal_ms + TIMES_MS[0], next(images)
        await asyncio.gather(
            *(
                page.evaluate(f"showThrow({[float(first_ms), shown[twin].tolist()]}) && null")
                for page, _, twin in pupils
            )
        )


async def _play(server: LocalServer, twins: int, tapped_rounds: int, thrown_rounds: int) -> None:
    code = await open_room(server.url, server.key, simulated=True)
    async with AsyncExitStack() as stack:
        browser, pupils = await stack.enter_async_context(chromium()), []
        teacher = await stack.enter_async_context(
            enter_room(server.url, code, Teach(key=server.key))
        )
        for trip_ms in ROUND_TRIPS_MS:
            for twin in range(twins):
                link = WifiLink(server.https_port, trip_ms, JITTER_SHARE * trip_ms, seed=twin)
                await stack.enter_async_context(link)
                page = await _join(browser, link, code, _name(trip_ms, twin))
                pupils.append(Pupil(page, link, twin))
        await _tap_into_stalls(teacher, pupils, tapped_rounds)
        await _throw_by_hand(teacher, pupils, thrown_rounds)


def measure(quick: bool) -> dict[str, float]:
    twins, tapped_rounds, thrown_rounds = (1, 1, 2) if quick else (3, 2, 50)
    with tempfile.TemporaryDirectory() as scratch, LocalServer(Path(scratch) / "data") as server:
        asyncio.run(_play(server, twins, tapped_rounds, thrown_rounds))
        log = b"".join(export(server.folder.evidence, "csv", None)).decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(log)))
    taps = [row["outcome"] for row in rows if row["game_number"] in ("1", "2")]
    figures: dict[str, float] = {
        "stalled_taps": len(taps),
        "stalled_taps_counted": sum(map(taps.count, ("win", "draw", "loss"))),
        "stalled_taps_played_again": taps.count("replayed"),
        "throws_at_each_delay": twins * thrown_rounds,
    }
    shares = {}
    for trip_ms in ROUND_TRIPS_MS:
        names = {_name(trip_ms, twin) for twin in range(twins)}
        throws = [row for row in rows if row["game_number"] == "3" and row["player"] in names]
        by_motion = [row["predicted_by"] == "motion" for row in throws]
        shares[f"from_motion_at_{trip_ms}_ms_percent"] = 100 * float(np.mean(by_motion))
    return (
        figures | shares | {"from_motion_gap_points": max(shares.values()) - min(shares.values())}
    )


if __name__ == "__main__":
    run(measure, __doc__)
