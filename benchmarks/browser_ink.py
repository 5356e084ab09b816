"""A browser's own path, from taking a camera frame to painting its ink.

HANDPLAY_DATA=FOLDER python -m benchmarks.browser_ink [--quick] [--json]

The camera is a recorded hand, and Chromium is headless, so the tracker has no GPU.
"""

import asyncio
import os
import shutil
import statistics
import tempfile
from itertools import islice
from pathlib import Path

import av
from playwright.async_api import async_playwright

from benchmarks.local_server import LocalServer
from benchmarks.reporting import run
from clients.simulated.classroom import open_room

STEADY_PINCH = (310, 334)

_STOPWATCH = """
  localStorage.setItem("guide-seen", "true");
  window.laps = [];
  let taken = 0;
  const post = Worker.prototype.postMessage, send = WebSocket.prototype.send;
  Worker.prototype.postMessage = function (...all) {
    taken = performance.now();
    post.apply(this, all);
  };
  WebSocket.prototype.send = function (data) {
    if (typeof data !== "string") {
      const sent = performance.now(), tracking = sent - taken;
      const painted = () => laps.push([tracking, performance.now() - sent]);
      const onInk = ({ data }) => typeof data === "string" || requestAnimationFrame(painted);
      this.addEventListener("message", onInk, { once: true });
    }
    send.call(this, data);
  };
"""


async def laps_ms(server: LocalServer, film: Path, frames: int) -> list[list[float]]:
    code = await open_room(server.url, server.key, simulated=True)
    fake_camera = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(
            executable_path=shutil.which(os.environ.get("HANDPLAY_CHROMIUM", "chromium")),
            args=[
                *fake_camera,
                f"--use-file-for-fake-video-capture={film}",
                "--enable-unsafe-swiftshader",
            ],
        ) as browser,
    ):
        page = await browser.new_page()
        await page.add_init_script(_STOPWATCH)
        await page.goto(f"{server.url}/?room={code}")
        for name in ("Join", "Practise drawing", "Use my camera"):
            await page.get_by_role("button", name=name, exact=True).click()
        await page.wait_for_function(f"() => laps.length >= {frames}", timeout=300_000)
        return list(await page.evaluate("laps"))


def measure(quick: bool) -> dict[str, float]:
    video = Path(os.environ["HANDPLAY_DATA"], "hands/video/human_hand_video.mp4")
    with tempfile.TemporaryDirectory() as scratch, LocalServer(Path(scratch) / "data") as server:
        film = Path(scratch) / "pinch.mjpeg"
        with av.open(video) as source, film.open("wb") as pictures:
            for frame in islice(source.decode(video=0), *STEADY_PINCH):
                frame.to_image().reduce(2).save(pictures, "JPEG")
        tracking, rest = zip(*asyncio.run(laps_ms(server, film, 10 if quick else 200)), strict=True)
    return {
        "tracking_p50_ms": statistics.median(tracking),
        "sent_to_painted_p50_ms": statistics.median(rest),
    }


if __name__ == "__main__":
    run(measure, __doc__)
