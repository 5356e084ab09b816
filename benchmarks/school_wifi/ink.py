"""How soon ink shows, for its artist and for a guesser, who each have a 150 ms round trip.

python -m benchmarks.school_wifi.ink [--quick] [--json]

Both are phone-sized pages in Chromium, over TLS. A simulated hand takes the tracker's place, since
these times leave tracking out. Each runs until the page has painted as far as that input puts the
pen.
"""

import asyncio
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from playwright.async_api import Page

from benchmarks.chromium import chromium
from benchmarks.local_server import LocalServer
from benchmarks.reporting import run
from benchmarks.school_wifi.proxy import WifiLink
from benchmarks.school_wifi.pupil_page import blank_film, joined_page, show_hands
from clients.connecting import enter_room
from clients.games.air_art.doodles import hand_at
from clients.simulated.classroom import open_room
from clients.simulated.hand import FRAME_HEIGHT, filmed
from game_rules.games.air_art.settings import AirArtSettings
from game_rules.hands.landmarks import Points
from game_rules.ink.brush import board_position
from game_rules.ink.canvas import BOARD_HEIGHT, BOARD_WIDTH
from game_rules.ink.smoothing import OneEuro
from game_rules.protocol.commands import Configure, Control
from game_rules.protocol.messages import Teach

ROUND_TRIP_MS = 150
JITTER_MS = 20
NETWORK_MS = ROUND_TRIP_MS + JITTER_MS
"""The mean, up one link and down the other. Jitter above it counts against the product."""
LEFT_X, RIGHT_X = 130, 670
HAND_STEPS_PX = (7, 20)
"""In a frame: a slow hand and a quick one."""
RESTING_FRAMES = 18
NEAR_PX = 0.5

type Moment = tuple[float, float]
"""A time in milliseconds, and how far across the board the pen was."""

_STOPWATCH = """
  const now = (ms = performance.now()) => performance.timeOrigin + ms;
  window.log = { finger: [], tracked: [], ink: [], cursor: [] };

  const { lineTo } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.lineTo = function (x, y) {
    lineTo.call(this, x, y);
    if (this.canvas.closest(".preview")) return;
    queueMicrotask(() => log.ink.push([now(), x])); // Once the whole frame is painted.
  };
  new MutationObserver((changes) => {
    const { target } = changes.find((each) => each.target.matches(".cursor")) ?? {};
    if (target) log.cursor.push([now(), parseFloat(target.style.left) / 100 * BOARD_WIDTH]);
  }).observe(document, { subtree: true, attributeFilter: ["style"] });
  addEventListener("pointermove", ({ buttons, target, timeStamp, clientX }) => {
    const { left, width } = target.getBoundingClientRect();
    if (buttons) log.finger.push([now(timeStamp), (clientX - left) / width * BOARD_WIDTH]);
  }, true);
  window.onTracked = (capturedMs) => log.tracked.push([now(), capturedMs]);
""".replace("BOARD_WIDTH", str(BOARD_WIDTH))


async def _take_log(page: Page) -> dict[str, list[Moment]]:
    await asyncio.sleep(2 * ROUND_TRIP_MS / 1000)
    return dict(await page.evaluate("Object.entries(log).map(([n, all]) => [n, all.splice(0)])"))


def _delays_ms(inputs: Sequence[Moment], painted: Sequence[Moment]) -> Iterator[float]:
    """The pen goes from left to right, so an input is shown once the paint has got that far."""
    for made_ms, x in inputs:
        shown_ms = (ms for ms, painted_x in painted if ms >= made_ms and painted_x >= x - NEAR_PX)
        yield next(shown_ms) - made_ms


async def _finger_stroke(artist: Page, height: float) -> list[float]:
    box = await artist.locator(".drawable").bounding_box()
    assert box
    y = box["y"] + height * box["height"]
    await artist.mouse.move(box["x"] + box["width"] * LEFT_X / BOARD_WIDTH, y)
    await _take_log(artist)
    await artist.mouse.down()
    await artist.mouse.move(box["x"] + box["width"] * RIGHT_X / BOARD_WIDTH, y, steps=60)
    await artist.mouse.up()
    log = await _take_log(artist)
    return [*_delays_ms(log["finger"], log["ink"])]


def _pen_moments(hands: Sequence[Points], tracked: Sequence[Moment]) -> Iterator[Moment]:
    """When each frame was tracked, and where the server's rules put the pen."""
    cursor, last_ms = OneEuro(board_position(hands[0], FRAME_HEIGHT)), tracked[0][1] - 1
    for hand, (tracked_ms, captured_ms) in zip(hands, tracked, strict=True):
        target = board_position(filmed([hand], captured_ms).hands()[0], FRAME_HEIGHT)
        yield tracked_ms, cursor.follow(target, (captured_ms - last_ms) / 1000).real
        last_ms = captured_ms


async def _hand_stroke(artist: Page, guesser: Page, y: float, step: int) -> dict[str, list[float]]:
    path = range(LEFT_X + step, RIGHT_X, step)
    places = [*[LEFT_X] * RESTING_FRAMES, *path, *[path[-1]] * RESTING_FRAMES]
    hands = [hand_at(complex(x, y), pinching=True) for x in places]
    await asyncio.gather(_take_log(artist), _take_log(guesser))
    await show_hands(artist, [[hand] for hand in hands])
    own, others = await asyncio.gather(_take_log(artist), _take_log(guesser))
    moving = [*_pen_moments(hands, own["tracked"])][RESTING_FRAMES:-RESTING_FRAMES]
    return {
        "own_camera_cursor": [*_delays_ms(moving, own["cursor"])],
        "own_camera_ink": [*_delays_ms(moving, own["ink"])],
        "others_ink": [ms - NETWORK_MS for ms in _delays_ms(moving, others["ink"])],
    }


async def delays_ms(server: LocalServer, film: Path, strokes: int) -> dict[str, list[float]]:
    code = await open_room(server.url, server.key, simulated=True)
    async with (
        enter_room(server.url, code, Teach(key=server.key)) as teacher,
        WifiLink(server.https_port, ROUND_TRIP_MS, JITTER_MS, seed=1) as first_link,
        WifiLink(server.https_port, ROUND_TRIP_MS, JITTER_MS, seed=2) as second_link,
        chromium(film) as browser,
    ):
        artist, guesser = [
            await joined_page(browser, link, code, _STOPWATCH) for link in (first_link, second_link)
        ]
        await teacher.send(Configure(settings=AirArtSettings(turn_seconds=300)))
        await teacher.send(Control(do="start"))
        for page in (artist, guesser):
            await page.set_viewport_size({"width": 360, "height": 640})
            await page.locator(".headline .timer:not(.idle)").wait_for()
        if await guesser.locator(".drawable").count():
            artist, guesser = guesser, artist

        delays: dict[str, list[float]] = {"own_finger_ink": []}
        heights = np.linspace(0.2, 0.8, strokes).tolist()
        for height in heights:
            delays["own_finger_ink"] += await _finger_stroke(artist, height)
        await artist.get_by_role("button", name="Use my camera", exact=True).click()
        for height in heights:
            for step in HAND_STEPS_PX:
                stroke = await _hand_stroke(artist, guesser, BOARD_HEIGHT * height, step)
                for name, more in stroke.items():
                    delays.setdefault(name, []).extend(more)
        return delays


def measure(quick: bool) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as scratch, LocalServer(Path(scratch) / "data") as server:
        film = blank_film(Path(scratch))
        delays = asyncio.run(delays_ms(server, film, strokes=1 if quick else 4))
    return {
        f"{name}_p{share}_ms": float(np.percentile(each, share))
        for name, each in delays.items()
        for share in (50, 95)
    }


if __name__ == "__main__":
    run(measure, __doc__)
