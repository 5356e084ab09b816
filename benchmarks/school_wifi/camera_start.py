"""Thirty devices start their cameras for the first time, on one access point, while someone plays.

python -m benchmarks.school_wifi.camera_start [--quick] [--json]

Each device is the real pupil's page over TLS, in a Chromium context with storage of its own. It
downloads, keeps and unpacks the tracker with the page's own code. Two cores cannot run thirty
trackers, so only the last to ask has a camera and starts MediaPipe. The others have no picture,
fetch the same scripts, and count as started once they hand the files to their tracker.
"""

import asyncio
import json
import ssl
import statistics
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any

import numpy as np
from playwright.async_api import Page

from benchmarks.capacity.handplay_class import PageSocket
from benchmarks.capacity.hands import now_ms
from benchmarks.chromium import chromium, new_device
from benchmarks.local_server import LocalServer
from benchmarks.reporting import run
from benchmarks.school_wifi.proxy import AccessPoint, WifiLink
from clients.simulated.classroom import open_room
from clients.simulated.pupil import joining

MEGABITS_PER_S = 20
ROUND_TRIP_MS = 40
JITTER_MS = 10

_IDLE_S = 3
_PING_EVERY_S = 0.05
_AS_A_PUPIL = """
  localStorage.setItem("guide-seen", "true");
  localStorage.setItem("preview-hidden", "true");
  window.started = new Promise((resolve) => (window.noteStart = resolve));
"""
_WITH_A_TRACKER = """
  new MutationObserver(() => document.querySelector(".camera[data-state=on]") && noteStart())
    .observe(document, { subtree: true, attributeFilter: ["data-state"] });
"""
_WITHOUT_A_TRACKER = """
  navigator.mediaDevices.getUserMedia = async () => new MediaStream();
  HTMLMediaElement.prototype.play = async () => {};
  const fetched = async (url) => (await fetch(url)).arrayBuffer();
  window.Worker = new Proxy(Worker, {
    construct(RealWorker, [url]) {
      if (!url.endsWith("tracker.js")) return new RealWorker(url);
      fetched(url);
      const postMessage = ({ type }) =>
        type === "files" && fetched("assets/mediapipe-loader.js").then(() => noteStart());
      return { postMessage, terminate() {} };
    },
  });
"""
_START_CAMERA = """() => {
  document.querySelector(".camera-message button").click();
  return started.then(() => Date.now());
}"""


class Player(PageSocket):
    def __init__(self) -> None:
        super().__init__()
        self.trips_ms: list[float] = []

    def on_text(self, data: bytes) -> None:
        super().on_text(data)
        if data.startswith(b'{"type":"pong"'):
            self.trips_ms.append(now_ms() - json.loads(data)["client_ms"])

    async def trips_during(self, meanwhile: asyncio.Future[Any]) -> list[float]:
        self.trips_ms = []
        while not meanwhile.done():
            self.say(type="ping", client_ms=now_ms())
            await asyncio.sleep(_PING_EVERY_S)
        return self.trips_ms


async def seconds_to_start(page: Page, delay_s: float) -> float:
    """By the page's clock, since Playwright's answers queue behind its reports of every chunk."""
    began_s = time.time()
    await asyncio.sleep(delay_s)
    started_ms = await asyncio.wait_for(page.evaluate(_START_CAMERA), 600)
    return float(started_ms) / 1000 - began_s


async def figures(server: LocalServer, devices: int) -> dict[str, float]:
    code = await open_room(server.url, server.key, simulated=True)
    access_point = AccessPoint(MEGABITS_PER_S)
    async with AsyncExitStack() as stack:
        own, *links = [
            await stack.enter_async_context(
                WifiLink(server.https_port, ROUND_TRIP_MS, JITTER_MS, access_point, seed)
            )
            for seed in range(1 + devices)
        ]
        browser, pages = await stack.enter_async_context(chromium()), []
        for link in links:
            tracker = _WITH_A_TRACKER if link is links[-1] else _WITHOUT_A_TRACKER
            pages.append(page := await new_device(browser, _AS_A_PUPIL + tracker))
            await page.goto(f"https://localhost:{link.port}/?room={code}")
            for name in ("Join", "Practise drawing"):
                await page.get_by_role("button", name=name, exact=True).dispatch_event("click")
            await page.get_by_role("button", name="Use my camera").wait_for()

        tls = ssl.create_default_context(cafile=server.folder.certificate)
        player = await Player().open(own.port, f"/socket/{code}", tls)
        player.greet(joining(""))
        await player.seated.wait()
        idle_ms = await player.trips_during(asyncio.ensure_future(asyncio.sleep(_IDLE_S)))
        # The real tracker asks a moment after the rest, so that it is the last in the line.
        starts = asyncio.gather(*(seconds_to_start(page, page is pages[-1]) for page in pages))
        busy_ms = await player.trips_during(starts)
    idle, busy = (np.percentile(trips_ms, [50, 95]) for trips_ms in (idle_ms, busy_ms))
    return {
        "camera_devices": devices,
        "camera_last_start_s": max(await starts),
        "camera_median_start_s": statistics.median(await starts),
        "camera_first_start_s": min(await starts),
        "round_trip_growth_p50": busy[0] / idle[0],
        "round_trip_growth_p95": busy[1] / idle[1],
        "round_trip_idle_p50_ms": idle[0],
        "round_trip_meanwhile_longest_ms": max(busy_ms),
    }


def measure(quick: bool) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as scratch, LocalServer(Path(scratch) / "data") as server:
        return asyncio.run(figures(server, 4 if quick else 30))


if __name__ == "__main__":
    run(measure, __doc__)
