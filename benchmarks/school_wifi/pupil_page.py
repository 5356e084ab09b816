"""A pupil's page in Chromium, behind its own link, with a simulated hand in the tracker's place."""

from collections.abc import Sequence
from pathlib import Path

from PIL import Image
from playwright.async_api import Browser, Page

from benchmarks.chromium import new_device
from benchmarks.school_wifi.proxy import WifiLink
from clients.simulated.hand import filmed
from game_rules.hands.landmarks import Points
from game_rules.protocol.frames import LANDMARK_SCALE, unpacked

_STAND_IN_TRACKER = """
  localStorage.setItem("guide-seen", "true");
  let [hands, done, pictures] = [[], () => {}, 0];
  window.showHands = (given) => new Promise((resolve) => ([hands, done] = [given, resolve]));
  window.Worker = class {
    constructor() {
      setTimeout(() => this.onmessage({ data: { type: "ready" } }));
    }
    postMessage(message) {
      if (!message?.picture) return;
      message.picture.close();
      // From 10 to 26 ms, so that answers come at every point between two frames of the display.
      setTimeout(() => this.answer(message.capturedMs), 10 + (7 * pictures++) % 17);
    }
    answer(capturedMs) {
      const [landmarks, world] = [Float32Array.from(hands.shift() ?? []), new Float32Array()];
      if (landmarks.length) window.onTracked?.(capturedMs);
      else done();
      this.onmessage({ data: { type: "hands", landmarks, world } });
    }
    terminate() {}
  };
"""


def blank_film(folder: Path) -> Path:
    """For Chromium's camera, which plays a film at 30 frames a second."""
    film = folder / "wall.mjpeg"
    Image.new("RGB", (640, 480), "white").save(film, "JPEG")
    return film


async def joined_page(browser: Browser, link: WifiLink, code: str, script: str = "") -> Page:
    """`link` leads to the HTTPS port. `script` runs at each load, and may define `onTracked`."""
    page = await new_device(browser, _STAND_IN_TRACKER + script)
    await page.goto(f"https://localhost:{link.port}/?room={code}")
    await page.get_by_role("button", name="Join", exact=True).click()
    await page.locator(".seated").wait_for()
    return page


async def show_hands(page: Page, frames: Sequence[Sequence[Points]]) -> None:
    """The tracker finds the hands of each frame in one picture. Returns once it has had all."""
    landmarks = [unpacked(filmed(hands, 0).landmarks, LANDMARK_SCALE) for hands in frames]
    await page.evaluate("all => showHands(all)", [each.ravel().tolist() for each in landmarks])
