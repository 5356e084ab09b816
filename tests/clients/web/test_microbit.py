"""The pages' side of micro:bits. Chromium has no ports here, so its own are stood in for."""

import asyncio

import pytest
from playwright.async_api import expect

from game_rules.finger_maths.settings import FingerMathsSettings
from tests.support.browser import click, inspect
from tests.support.emulator.bench import Bench

SERIAL_PORT = """
  const port = {
    open: async () => {},
    readable: new ReadableStream({
      async pull(into) {
        await new Promise((later) => setTimeout(later, 30));
        into.enqueue(Uint8Array.from(await readBoard()));
      },
    }, { highWaterMark: 0 }),
    writable: new WritableStream({ write: (bytes) => writeBoard([...bytes]) }),
  };
  Object.defineProperty(navigator, "serial", {
    value: Object.assign(new EventTarget(), {
      getPorts: async () => [],
      requestPort: async ({ filters: [only] }) => only.usbVendorId === 0x0d28 && port,
    }),
  });
"""


async def wire(page, bench, board):
    def locked(action, *arguments):
        with bench.lock:
            return list(action(*arguments) or ())

    await page.expose_function("readBoard", lambda: locked(board.read))
    await page.expose_function("writeBoard", lambda data: locked(board.write, bytes(data)))


@pytest.mark.timeout(300)
async def test_a_controller_on_a_pupils_own_cable_pairs_and_answers(lesson, devices):
    bench = Bench()
    controller = bench.add("controller")
    page = await devices.pupil(lesson, "Sam", script=SERIAL_PORT)
    await wire(page, bench, controller)
    with bench.in_real_time():
        await click(page, "Use a micro:bit")
        await click(page, "It's plugged into this device")
        await lesson.boards_when(lambda found: found["boards"])
        await click(page, "Pair, and keep its gestures")
        await expect(page.get_by_role("heading", name="Your micro:bit is ready")).to_be_visible()

        await lesson.begin(FingerMathsSettings(kinds=["add"], problem_seconds=200))
        await expect(page.get_by_text("Show it or tap it")).to_be_visible()
        await asyncio.to_thread(bench.run, 0.5)
        for buttons in ("B", "AB"):  # One, which no sum comes to.
            await asyncio.to_thread(bench.press, controller, buttons)
        await expect(page.get_by_text("try again")).to_be_visible()
        await expect(page.get_by_role("button", name="1", exact=True)).to_be_disabled()
        await expect(page.get_by_role("button", name="0", exact=True)).to_be_enabled()


@pytest.mark.timeout(300)
async def test_the_teacher_flashes_a_hub_and_boards_are_claimed_by_their_bars(lesson, devices):
    teacher = await devices.teacher(lesson, script=SERIAL_PORT)
    await click(teacher, "More")
    await click(teacher, "micro:bits")
    bench, boards = Bench(), {}
    for kind in ("Hub", "Controller"):
        async with teacher.expect_download() as downloading:
            await click(teacher, kind)
        boards[kind] = (await (await downloading.value).path()).read_text()
    hub, *controllers = (bench.add(hex_text=boards[k]) for k in ("Hub", "Controller", "Controller"))
    await wire(teacher, bench, hub)
    pupil = await devices.pupil(lesson, "Zoë")
    await click(pupil, "Use a micro:bit")

    with bench.in_real_time():
        await click(teacher, "Use a hub through this browser")
        await expect(teacher.get_by_text("2 boards to claim")).to_be_visible()
        with bench.lock:
            patterns = [each.pattern() for each in controllers]
        for bar, height in enumerate(patterns[0], start=1):
            await pupil.get_by_label(f"Bar {bar}, {height} high").check()
        await inspect(pupil, "pupil-pairing")
        await click(pupil, "Pair, and teach it mine")
        await expect(teacher.get_by_text("being trained")).to_be_visible()
        await inspect(teacher, "teacher-microbits")
        await teacher.get_by_label(f"Whose is board {patterns[1]}?").fill("Sam")
        await teacher.keyboard.press("Enter")
        await expect(teacher.get_by_text("2 boards in play")).to_be_visible()
        await expect(teacher.get_by_text("buttons only · good signal")).to_be_visible()
