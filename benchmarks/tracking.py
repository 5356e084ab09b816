"""The browser's tracker against stock MediaPipe, and with four lanes.

HANDPLAY_DATA=FOLDER python -m benchmarks.tracking [--quick] [--json]

Chromium is headless, so there is no GPU. A frame's time runs from copying the picture until its
landmarks are back from the worker, and a mean includes the frames that search. The cue comes from
the room's own code.
"""

import asyncio
import base64
import io
import os
import statistics
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.async_api import Page

from benchmarks.chromium import chromium
from benchmarks.local_server import LocalServer
from benchmarks.reporting import run
from benchmarks.scenes import pupils, side_by_side
from game_rules.hands.camera_hands import CameraHands
from game_rules.hands.counter import BOTH_HANDS
from game_rules.hands.landmarks import LANDMARKS
from game_rules.protocol.frames import HandsFrame

ONE_HAND_SCENE = "hands/scenes/hadri/1528664299.56_pic00002.jpg"
SETTLING_FRAMES = 20

_MEDIAPIPE = Path(__file__).parents[1] / "clients/web/node_modules/@mediapipe/tasks-vision"
_STOCK_WORKER = """
  onmessage = async ({ data: { wasm, model, rest } }) => {
    self.Module = { wasmBinary: new Uint8Array(wasm) };
    const full = new Uint8Array(rest);
    new Uint8Array(model).forEach((byte, at) => (full[at] ^= byte));
    const baseOptions = { modelAssetBuffer: full };
    const stock = await exports.HandLandmarker.createFromOptions(
      { wasmLoaderPath: "mediapipe-loader.js", wasmBinaryPath: "" },
      { baseOptions, runningMode: "VIDEO", numHands: 2 },
    );
    onmessage = ({ data: { picture } }) => {
      const found = stock.detectForVideo(picture, performance.now()).landmarks.flat();
      picture.close();
      postMessage({ type: "hands", landmarks: found.flatMap(({ x, y, z }) => [x, y, z]) });
    };
    postMessage({ type: "ready" });
  };
"""
_DOWNLOAD = """() => new Promise((whole, fail) => {
  const worker = new Worker("assets/download.js");
  worker.postMessage(null);
  worker.onmessage = ({ data }) => {
    if (data.type === "fault") fail(data);
    if (data.type !== "progress") window.files = { ...data, ...window.files };
    if (data.rest) whole();
  };
})"""
_START = """async (name) => {
  const worker = (window[name] = new Worker(`assets/${name}.js`));
  worker.postMessage(files);
  await new Promise((ready, fail) => {
    worker.onerror = fail;
    worker.onmessage = ({ data }) => ({ ready, fault: fail })[data.type]?.(data);
  });
}"""
_SHOW = """async (jpeg) => {
  const bytes = Uint8Array.from(atob(jpeg), (letter) => letter.charCodeAt(0));
  window.scene = await createImageBitmap(new Blob([bytes]));
}"""
_TRACK = """async ([name, request]) => {
  const began = performance.now(), picture = await createImageBitmap(scene);
  window[name].postMessage({ picture, ...request }, [picture]);
  const { data } = await new Promise((answered) => (window[name].onmessage = answered));
  return [performance.now() - began, [...data.landmarks]];
}"""


class Camera:
    """Shows a worker one picture at the order's rate, on a clock that skips the waits."""

    def __init__(self, page: Page, worker: str) -> None:
        self._page, self._worker = page, worker
        self._now_ms = 0.0
        self._hands = CameraHands()
        self.counted = 0

    async def frame_ms(self, scene: Image.Image, lanes: int) -> float:
        order, cue = BOTH_HANDS.in_lanes(lanes), self._hands.cue.snapshot()
        request = {
            "capturedMs": self._now_ms,
            "order": order.model_dump(mode="json"),
            "cue": cue and cue.model_dump(mode="json"),
        }
        spent_ms, values = await self._page.evaluate(_TRACK, [self._worker, request])
        image = np.array(values, np.float32).reshape(-1, LANDMARKS, 3)
        chosen = self._hands.choose(HandsFrame.of(image, *scene.size, self._now_ms), order)
        self.counted = sum(bool(lane.landmarks) for lane in chosen)
        self._now_ms += max(spent_ms, 1000 / order.fps)
        return float(spent_ms)


async def mean_frames_ms(
    page: Page, cameras: list[Camera], scene: Image.Image, lanes: int, frames: int
) -> list[float]:
    """The cameras take turns, so that a busy moment costs each the same."""
    jpeg = io.BytesIO()
    scene.save(jpeg, "JPEG", quality=90)
    await page.evaluate(_SHOW, base64.b64encode(jpeg.getvalue()).decode())
    turns = [
        [await camera.frame_ms(scene, lanes) for camera in cameras]
        for _ in range(SETTLING_FRAMES + frames)
    ]
    return [statistics.mean(each) for each in zip(*turns[SETTLING_FRAMES:], strict=True)]


async def figures(url: str, data: Path, frames: int) -> dict[str, float]:
    stock_worker = f"var exports = {{}}; {(_MEDIAPIPE / 'vision_bundle.cjs').read_text()}\n"
    async with chromium() as browser:
        page = await browser.new_page()
        await page.context.route(
            "**/stock.js",
            lambda route: route.fulfill(
                body=stock_worker + _STOCK_WORKER, content_type="text/javascript"
            ),
        )
        await page.goto(url)
        await page.evaluate(_DOWNLOAD)
        for worker in ("tracker", "stock"):  # Our lite model loads while the stock one starts.
            await page.evaluate(_START, worker)
        ours, stock = Camera(page, "tracker"), Camera(page, "stock")
        one_hand = Image.open(data / ONE_HAND_SCENE)
        ours_ms, stock_ms = await mean_frames_ms(page, [ours, stock], one_hand, 1, frames)
        if not ours.counted == stock.counted == 1:
            raise RuntimeError("A tracker lost the hand, so its time means nothing.")
        (lanes_ms,) = await mean_frames_ms(page, [ours], side_by_side(pupils(data)[4:8]), 4, frames)
    return {
        "one_hand_ms": ours_ms,
        "one_hand_stock_ms": stock_ms,
        "one_hand_share_of_stock": ours_ms / stock_ms,
        "four_lanes_fps": 1000 / lanes_ms,
        "four_lanes_with_a_hand": ours.counted,
    }


def measure(quick: bool) -> dict[str, float]:
    data = Path(os.environ["HANDPLAY_DATA"])
    with tempfile.TemporaryDirectory() as scratch, LocalServer(Path(scratch) / "data") as server:
        return asyncio.run(figures(server.url, data, 18 if quick else 180))


if __name__ == "__main__":
    run(measure, __doc__)
