import itertools
import re

import av
import numpy as np
import pytest
from playwright.async_api import expect

from benchmarks.local_server import LocalServer
from tests.support.browser import LAN_NAME, PHONE, click, inspect, write_camera_film

TRAINING_PATIENCE_MS = TRACKER_PATIENCE_MS = 120_000
STEADY_PINCH = (310, 334)


def teachers_lab(lesson):
    return f"{lesson.server.url}/lab?room={lesson.code}#key={lesson.server.key}"


async def draw_ring(page):
    board = page.locator(".symbol-canvas")
    await board.scroll_into_view_if_needed()
    box = await board.bounding_box()
    centre = complex(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    first, *rest = centre + box["width"] / 3 * np.exp(1j * np.linspace(0, 2 * np.pi, 13))
    await page.mouse.move(first.real, first.imag)
    await page.mouse.down()
    for point in rest:
        await page.mouse.move(point.real, point.imag)
    await page.mouse.up()


@pytest.fixture
async def lan_lesson(tmp_path, lessons):
    with LocalServer(tmp_path / "data", "--hostname", LAN_NAME) as server:
        yield await lessons.open(server)
    assert "Traceback" not in server.log.read_text()


async def test_the_teacher_trains_and_the_network_names_a_pupils_ring(lan_lesson, devices):
    lesson = lan_lesson
    (sam,) = await lesson.join("Sam")
    lan = lesson.server.url.replace("localhost", LAN_NAME)
    pupil = await devices.open(f"{lan}/lab?room={lesson.code}#seat={sam.welcome.token}")
    sockets = []
    pupil.on("websocket", sockets.append)
    await pupil.reload()
    await click(pupil, "Train")
    await expect(pupil.get_by_text("Your teacher starts the training")).to_be_visible()
    assert sam.welcome.token not in pupil.url

    teacher = await devices.open(teachers_lab(lesson))
    await click(teacher, "Train")
    await teacher.get_by_role("button", name="Start training").dblclick()
    await expect(pupil.get_by_text("Epoch 12 of 12")).to_be_visible(timeout=TRAINING_PATIENCE_MS)
    await expect(pupil.get_by_text(re.compile(r"Run \d+: (9[5-9]|100)% right"))).to_be_visible()
    await expect(pupil.get_by_role("listitem").filter(has_text="Run ")).to_have_count(1)
    await expect(pupil.get_by_text("The camera cannot work at this address")).to_be_visible()

    await expect(pupil.get_by_text("Your teacher starts the training")).to_be_hidden()

    await draw_ring(pupil)
    await expect(pupil.locator(".result")).to_have_text("Ring")
    await expect(pupil.locator(".lab-bar.strong")).to_have_text(re.compile(r"Ring(9\d|100)%"))
    await pupil.get_by_role("slider").fill("0")
    await expect(pupil.locator(".lab-bar.strong")).to_have_text(re.compile(r"\D[34]\d%"))
    assert not sockets, "the Lab must leave the seat's one socket to the game"

    await teacher.get_by_label("Pupils may start runs").click()
    await expect(pupil.get_by_role("button", name="Start training")).to_be_visible()
    await expect(teacher.get_by_text("Epoch 12 of 12")).to_be_visible()
    await click(teacher, "Plus")
    await expect(teacher.locator(".result")).to_have_text(re.compile("^(Plus|X|Ring)$"))
    await inspect(teacher, "lab-train")
    await teacher.set_viewport_size({"width": 1366, "height": 768})
    await teacher.evaluate("scrollTo(0, 0)")
    for part in ".symbol-canvas", ".lab-bar.strong", ".curves >> nth=1":
        await expect(teacher.locator(part)).to_be_in_viewport(ratio=0.99)


async def test_the_arithmetic_panels(lesson, devices):
    page = await devices.open(teachers_lab(lesson))
    await click(page, "Clear")
    await expect(page.get_by_text("These nine add up to 0.")).to_be_visible()
    for row in 4, 5, 6:
        pixels = page.get_by_role("group", name="2. Draw")
        await click(pixels, f"Row {row}, column 5: 0")
    await expect(page.get_by_text("These nine add up to 3.")).to_be_visible()
    await click(page, "Row 4, column 5: −3")
    await page.get_by_role("spinbutton", name="Row 1, column 1").fill("-2.5")
    await expect(page.get_by_text("These nine add up to −4.5.")).to_be_visible()
    await page.get_by_label("Blur").check()
    await expect(page.get_by_text("These nine add up to 0.3.")).to_be_visible()
    await page.get_by_role("spinbutton", name="Row 1, column 1").fill("0.125")
    await expect(page.get_by_role("alert")).to_contain_text("at most 2 decimal places")
    await inspect(page, "lab-filters-mistyped")
    await page.get_by_role("spinbutton", name="Row 1, column 1").fill("-98.76")
    await expect(page.get_by_role("button", name="Row 4, column 5: −98.56")).to_have_text("−98.56")
    await page.get_by_text("Show the Python").click()
    await expect(page.get_by_text("def max_pool")).to_be_visible()
    await inspect(page, "lab-filters")

    await click(page, "Shapes")
    await expect(page.get_by_text("1,283 parameters · 49,860 multiply-adds")).to_be_visible()
    size = page.get_by_label("Convolution: Size F").first
    await size.fill("30")
    under_the_field = page.locator("tbody tr").nth(1).get_by_text("does not fit")
    await expect(under_the_field).to_be_visible()
    await inspect(page, "lab-shapes")
    await size.press("0")
    await size.blur()
    await expect(page.get_by_text("Type a whole number from 1 to 31.")).to_be_in_viewport()
    await expect(size).to_have_value("300")
    await expect(under_the_field).to_be_hidden()
    await inspect(page, "lab-shapes-mistyped")
    await size.fill("3")
    await expect(page.get_by_text("1,283 parameters")).to_be_visible()
    await page.set_viewport_size(PHONE)
    await size.fill("16")
    await expect(page.get_by_text("Layer 3’s window of 3 is too big")).to_be_in_viewport(ratio=1)
    await expect(page.locator("tr:has(+ .refusal) th")).to_have_text("3. Convolution")
    await page.get_by_role("button", name="Remove Pool").first.dblclick()
    await expect(page.locator("tbody th")).to_have_count(4)

    await click(page, "One step")
    for button in "Go forward", "Find the loss", "Go backward", "Update":
        await click(page, button)
    await expect(page.get_by_text("All 15 gradients match")).to_be_visible()
    before, after = (await page.locator(".result").inner_text()).split(" → ")
    assert float(after) < float(before)
    await inspect(page, "lab-step")
    for button in "Keep it, and repeat", "Go forward", "Find the loss":
        await click(page, button)
    await expect(page.locator(".result")).to_have_text(after)


async def test_a_finger_flips_and_paints_pixels_as_a_mouse_does(lesson, devices):
    page = await devices.open(teachers_lab(lesson), PHONE)
    browser = await page.context.new_cdp_session(page)
    await browser.send("Emulation.setTouchEmulationEnabled", {"enabled": True})
    pixels = page.locator(".pixel")

    async def touch(*places):
        for step, place in enumerate(places):
            box = await pixels.nth(place).bounding_box()
            point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
            kind = "touchMove" if step else "touchStart"
            await browser.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        await browser.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    async def expect_first(values):
        for place, value in enumerate(values):
            await expect(pixels.nth(place)).to_have_text(value)

    for tab, before, tapped in (("Filters", "000", "111"), ("One step", "100", "011")):
        await click(page, tab)
        await expect_first(before)
        await pixels.first.evaluate("pixel => pixel.scrollIntoView({ block: 'center' })")
        for place in range(3):
            await touch(place)
        await expect_first(tapped)
        await touch(2, 1, 0)
        await expect_first("000")


@pytest.mark.long
@pytest.mark.timeout(400)
async def test_a_real_pinch_is_measured_and_draws(real_data, tmp_path, lesson, devices_with):
    with av.open(real_data / "hands/video/human_hand_video.mp4") as video:
        frames = itertools.islice(video.decode(video=0), *STEADY_PINCH)
        film = write_camera_film(tmp_path / "pinch.mjpeg", (f.to_image().reduce(2) for f in frames))
    page = await (await devices_with(film)).open(teachers_lab(lesson))
    await click(page, "Live hand")
    await click(page, "Use my camera")
    await expect(page.get_by_text("Pen: drawing")).to_be_visible(timeout=TRACKER_PATIENCE_MS)
    await inspect(page, "lab-hand")

    await click(page, "Train")
    await click(page, "Start training")
    await expect(page.get_by_text("Epoch 12 of 12")).to_be_visible(timeout=TRAINING_PATIENCE_MS)
    await click(page, "Use my camera")
    ink = page.locator(".symbol-canvas path")
    await expect(ink).to_have_attribute("d", re.compile("^M"), timeout=TRACKER_PATIENCE_MS)
