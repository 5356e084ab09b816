"""How soon the pupil's page can be used, at 1 Mbit/s and with the processor slowed four times.

python -m benchmarks.school_wifi.page_start [--quick] [--json]

It is a first visit, by the link in the QR code. The time runs from the start of navigation until a
frame has been drawn with the Join button in it. The page then has to join, or it does not count.
"""

import asyncio
import statistics
import tempfile
from pathlib import Path

from playwright.async_api import Browser

from benchmarks.chromium import chromium, new_device
from benchmarks.local_server import LocalServer
from benchmarks.reporting import run
from benchmarks.school_wifi.proxy import AccessPoint, WifiLink
from clients.simulated.classroom import open_room

MEGABITS_PER_S = 1
ROUND_TRIP_MS = 150
SLOWDOWN = 4

_STOPWATCH = """
  window.usableMs = new Promise((resolve) => {
    const afterNextFrame = () => setTimeout(() => resolve(performance.now()));
    new MutationObserver(() => {
      if (document.querySelector("form button:enabled")) requestAnimationFrame(afterNextFrame);
    }).observe(document, { subtree: true, childList: true, attributes: true });
  });
"""


async def usable_s(browser: Browser, scheme: str, port: int, code: str) -> float:
    async with WifiLink(port, ROUND_TRIP_MS, access_point=AccessPoint(MEGABITS_PER_S)) as link:
        page = await new_device(browser, _STOPWATCH)
        devtools = await page.context.new_cdp_session(page)
        await devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        await page.goto(f"{scheme}://localhost:{link.port}/?room={code}", wait_until="commit")
        usable_ms = float(await page.evaluate("usableMs"))
        await page.get_by_role("button", name="Join", exact=True).click()
        await page.locator(".seated").wait_for()
        await page.close()
    return usable_ms / 1000


async def figures(server: LocalServer, visits: int) -> dict[str, float]:
    code = await open_room(server.url, server.key, simulated=True)
    async with chromium() as browser:

        async def median_s(scheme: str, port: int) -> float:
            return statistics.median(
                [await usable_s(browser, scheme, port, code) for _ in range(visits)]
            )

        return {
            "page_usable_s": await median_s("http", server.port),
            "page_usable_tls_s": await median_s("https", server.https_port),
        }


def measure(quick: bool) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as scratch, LocalServer(Path(scratch) / "data") as server:
        return asyncio.run(figures(server, 1 if quick else 5))


if __name__ == "__main__":
    run(measure, __doc__)
