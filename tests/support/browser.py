"""Chromium, and the things that a person does in it."""

import asyncio
import io
import os
import shutil
from pathlib import Path

from PIL import Image
from playwright.async_api import expect

AXE = Path(__file__).parents[2] / "clients/web/node_modules/axe-core/axe.min.js"
PHONE = {"width": 360, "height": 640}
WALL = {"width": 1920, "height": 1080}
LAPTOP = {"width": 1100, "height": 700}
# Resolves to loopback, but is not `localhost`, so the browser treats it as a school's network.
LAN_NAME = "classroom.test"
IOS_CHROME = (
    "Mozilla/5.0 (iPad; CPU OS 18_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) "
    "CriOS/140.0.7339.39 Mobile/15E148 Safari/604.1"
)
PHOTOS_OF_COUNTS = [
    "rps-cv/rock-aM5kGWsMPDGNdc3J.jpg",
    "sign-language-digits/1-IMG_1119.jpg",
    "sign-language-digits/2-IMG_1120.jpg",
    "sign-language-digits/3-IMG_1121.jpg",
    "sign-language-digits/4-IMG_1122.jpg",
    "sign-language-digits/5-IMG_1123.jpg",
]

_INKED_PIXELS = """canvas => {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  let inked = 0;
  for (let at = 0; at < data.length; at += 4) inked += data[at + 3] > 0 && data[at] < 250;
  return inked;
}"""

expect.set_options(timeout=30_000)


def chromium_path():
    names = (os.environ.get("HANDPLAY_CHROMIUM"), "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, (shutil.which(name) for name in names if name)), None)


async def launch(playwright, *arguments):
    return await playwright.chromium.launch(
        executable_path=chromium_path(),
        args=[
            "--use-fake-device-for-media-stream",
            "--use-fake-ui-for-media-stream",
            "--enable-unsafe-swiftshader",
            "--no-proxy-server",
            f"--host-resolver-rules=MAP {LAN_NAME} 127.0.0.1",
            *arguments,
        ],
    )


def write_camera_film(path, pictures):
    """Chromium's fake camera plays JPEG frames laid end to end, in a loop."""
    film = io.BytesIO()
    for picture in pictures:
        picture.save(film, "JPEG", quality=90)
    path.write_bytes(film.getvalue())
    return f"--use-file-for-fake-video-capture={path}"


def photo_film(path, *photos):
    """A camera that looks at these photos of hands, side by side."""
    scene = Image.new("RGB", (640, 480), "white")
    for place, photo in enumerate(photos):
        scene.paste(Image.open(photo).resize((300, 300)), (10 + 320 * place, 90))
    return write_camera_film(path, [scene] * 2)


class Devices:
    """Each page is a device of its own. None may throw, or ask anything of another server."""

    def __init__(self, browser):
        self._browser = browser
        self._contexts = []
        self.faults = []

    async def open(self, url, size=LAPTOP, *, script=None):
        context = await self._browser.new_context(
            viewport=size, ignore_https_errors=True, reduced_motion="reduce"
        )
        context.set_default_timeout(30_000)
        self._contexts.append(context)
        if script:
            await context.add_init_script(script)
        context.on("request", self._check_request)
        page = await context.new_page()
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("dialog", self._on_dialog)
        await page.goto(url)
        return page

    async def teacher(self, lesson, size=LAPTOP, **options):
        page = await self.open(lesson.server.folder.teacher_link(lesson.code), size, **options)
        await expect(page.get_by_role("navigation")).to_be_visible()
        return page

    async def screen(self, lesson, size=LAPTOP):
        token = lesson.teacher.welcome.token
        return await self.open(
            f"{lesson.server.url}/screen?room={lesson.code}#screen={token}", size
        )

    async def pupil(self, lesson, name, size=LAPTOP, *, url=None, **options):
        page = await self.open(f"{url or lesson.server.url}/?room={lesson.code}", size, **options)
        await page.get_by_label("Your name").fill(name)
        await click(page, "Join")
        await expect(page.locator(".seated")).to_be_visible()
        return page

    async def close(self):
        for context in self._contexts:
            await context.close()

    def _check_request(self, request):
        ours = ("//localhost:", f"//{LAN_NAME}:")
        if request.url.startswith("http") and not any(host in request.url for host in ours):
            self.faults.append(f"asked for {request.url}")

    async def _on_dialog(self, dialog):
        if dialog.type == "alert":
            self.faults.append(f"ran alert({dialog.message})")
        await dialog.accept()


async def click(page, name):
    await page.get_by_role("button", name=name, exact=True).click()


async def inked_pixels(page):
    return await page.locator(".canvas canvas").first.evaluate(_INKED_PIXELS)


async def wait_for_ink(page, *, present=True, timeout_ms=30_000):
    async with asyncio.timeout(timeout_ms / 1000):
        while bool(await inked_pixels(page)) != present:
            await page.wait_for_timeout(100)


async def draw(page, *corners):
    """Drags the mouse through these fractions of the board."""
    box = await page.locator(".canvas canvas").bounding_box()
    points = [(box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in corners]
    await page.mouse.move(*points[0])
    await page.mouse.down()
    for point in points[1:]:
        await page.wait_for_timeout(20)
        await page.mouse.move(*point)
    await page.mouse.up()


async def guess(page, text):
    await expect(page.get_by_role("button", name="Guess", exact=True)).to_be_enabled()
    await page.get_by_label("Type your guess").fill(text)
    await page.keyboard.press("Enter")


async def inspect(page, name):
    """Checks a page on a phone and on a wall. HANDPLAY_SCREENSHOTS names a folder for pictures."""
    before = page.viewport_size
    # A test pauses a quick game to look at it, and then the pause is not what it came to see.
    if "paused" not in name:
        await page.locator(".paused").evaluate_all("all => all.forEach(e => e.style.scale = 0)")
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(AXE.read_text())
    for size in (PHONE, WALL):
        await page.set_viewport_size(size)
        if folder := os.environ.get("HANDPLAY_SCREENSHOTS"):
            await page.screenshot(path=f"{folder}/{name}-{size['width']}.png")
        spill = await page.evaluate("document.documentElement.scrollWidth - innerWidth")
        assert spill <= 0, f"{name} is {spill} px too wide at {size['width']} px"
        violations = await page.evaluate(
            "axe.run({ resultTypes: ['violations'], preload: false }).then(r => r.violations)"
        )
        serious = [
            (violation["id"], [node["html"] for node in violation["nodes"]])
            for violation in violations
            if violation["impact"] in ("serious", "critical")
        ]
        assert not serious, f"{name} at {size['width']} px"
    await page.set_viewport_size(before)
