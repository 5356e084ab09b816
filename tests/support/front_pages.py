"""The teacher's page at the front of the class, with pasted scenes before its camera."""

import base64
import csv
import io

from PIL import Image
from playwright.async_api import expect

from benchmarks.scenes import HEIGHT, WIDTH, Pupil, side_by_side
from tests.support.browser import click

PROJECTOR = {"width": 1366, "height": 768}
TRACKER_PATIENCE_MS = 120_000
HAND_PX = 190

# The picture is kept in the tab's storage, so that the camera still sees it after a reload.
CANVAS_CAMERA = f"""
  window.streams = [];
  const canvas = Object.assign(document.createElement("canvas"), {{
    width: {WIDTH}, height: {HEIGHT},
  }});
  let picture;
  window.showToCamera = async (jpeg) => {{
    sessionStorage.setItem("picture", jpeg);
    const bytes = Uint8Array.from(atob(jpeg), (letter) => letter.charCodeAt(0));
    picture = await createImageBitmap(new Blob([bytes]));
  }};
  if (navigator.mediaDevices) {{
    if (sessionStorage.picture) showToCamera(sessionStorage.picture);
    const pen = canvas.getContext("2d");
    setInterval(() => picture && pen.drawImage(picture, 0, 0, {WIDTH}, {HEIGHT}), 66);
    navigator.mediaDevices.getUserMedia = async (wanted) => {{
      streams.push(Object.assign(canvas.captureStream(), {{ wanted }}));
      return streams.at(-1);
    }};
  }}
"""


def holding_up(real_data, *counts):
    """A picture with a real hand in each lane, from the wall's left: 0 to 5 fingers, or None."""
    folder = real_data / "hands/scenes"
    rows = list(csv.DictReader((folder / "index.csv").read_text().splitlines()))

    def pupil(count):
        if count is None:
            return Pupil(Image.new("RGB", (1, 1), "grey"), (0, 0, 1, 1), (0.5, 0.5), 0)
        row = next(row for row in rows if row["label"] == str(count))
        picture = Image.open(folder / row["file"])
        x, y, w, h = (float(row[edge]) for edge in "xywh")
        scale = HAND_PX / (h * picture.height)
        width, height = round(picture.width * scale), round(picture.height * scale)
        hand = x * width, y * height, w * width, h * height
        return Pupil(picture.resize((width, height)), hand, (0.5, 0.4), count)

    return side_by_side([pupil(count) for count in reversed(counts)])


async def show(page, picture):
    """Puts this before the camera, until another is shown."""
    jpeg = io.BytesIO()
    picture.save(jpeg, "JPEG", quality=90)
    await page.evaluate("jpeg => showToCamera(jpeg)", base64.b64encode(jpeg.getvalue()).decode())


async def start_at_front(devices, lesson, title, picture=None, size=PROJECTOR):
    """Starts the game of this title in three clicks. With no picture, it uses no camera."""
    page = await devices.teacher(lesson, size, script=CANVAS_CAMERA)
    if picture:
        await show(page, picture)
    await click(page, "Play with one laptop")
    await page.get_by_role("dialog").get_by_role("button", name=title).click()
    await click(page, "Start" if picture else "Play without a camera")
    await expect(page.get_by_role("dialog")).to_have_count(0)
    return page


async def round_begins(page):
    """Waits until a hand has been seen in every lane, and the calling-up screen has gone."""
    await expect(page.locator(".calling-up")).to_have_count(0, timeout=TRACKER_PATIENCE_MS)
