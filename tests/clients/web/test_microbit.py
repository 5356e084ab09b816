"""The pages' side of micro:bits. Chromium has no ports here, so its own are stood in for."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from game_rules.games.finger_maths.settings import FingerMathsSettings
from tests.clients.web.test_corrections import keep_class
from tests.support.browser import PHONE, click, inspect
from tests.support.emulator.bench import Bench
from tests.support.sockets import until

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


async def open_panel(teacher):
    await click(teacher, "More")
    await click(teacher, "micro:bits")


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


@pytest.mark.long
@pytest.mark.timeout(300)
async def test_the_teacher_flashes_a_hub_and_boards_are_claimed_by_their_bars(
    lessons, own_server, devices
):
    keep_class(own_server, "7B", "Zoe Smith", "Sam Okafor")
    lesson = await lessons.open(own_server)
    teacher = await devices.teacher(lesson, script=SERIAL_PORT)
    await click(teacher, "Class")
    await teacher.get_by_label("Class list").select_option("7B")
    await until(lesson.teacher, lambda view: view.class_list)
    await click(teacher, "Close")
    await lesson.join("Zoe Smith")
    await open_panel(teacher)
    bench, boards = Bench(), {}
    for kind in ("Hub", "Controller"):
        async with teacher.expect_download() as downloading:
            await click(teacher, kind)
        boards[kind] = (await (await downloading.value).path()).read_text()
    hub, *controllers = (bench.add(hex_text=boards[k]) for k in ("Hub", "Controller", "Controller"))
    await wire(teacher, bench, hub)

    def patterns_shown():
        with bench.lock:
            return [each.pattern() for each in controllers]

    with bench.in_real_time():
        await click(teacher, "Use a hub through this browser")
        await expect(teacher.get_by_text("2 boards to claim")).to_be_visible()
        patterns = patterns_shown()
        first, second = (teacher.get_by_label(f"Whose is board {each}?") for each in patterns)
        await first.fill("Zoe")
        await first.press("Enter")
        await expect(teacher.get_by_role("button", name="Zoe, who is in")).to_be_visible()
        await inspect(teacher, "teacher-microbits")
        assert not re.search("Smith|Okafor", await teacher.get_by_role("dialog").inner_html())
        await teacher.get_by_role("button", name="Someone else called Zoe").dblclick()
        await expect(second).to_be_focused()
        await second.fill("Zoe")
        await second.press("Enter")
        await click(teacher, "Zoe, who is in this class")
        await expect(teacher.get_by_text("2 boards in play")).to_be_visible()
        await expect(teacher.get_by_text("buttons only · good signal")).to_have_count(2)
        await expect(teacher.locator("dialog :focus")).to_have_count(1)
        assert [note.listed for note in lesson.teacher.view.notes] == [[True], [False]]
        await click(teacher, "Close")

        # The next lesson takes the boards over, one of them in the middle of a game.
        later = await lessons.open(own_server)
        pupil = await devices.pupil(later, "Ben", PHONE)
        await later.begin(FingerMathsSettings(kinds=["add"], problem_seconds=200))
        panel = await devices.teacher(later)
        await open_panel(panel)
        await expect(panel.get_by_text("with Zoe in another room")).to_be_visible()
        await inspect(panel, "teacher-microbits-offered")
        assert await asyncio.to_thread(bench.run, 5, lambda: patterns_shown() == patterns)
        await click(pupil, "More")
        await click(pupil, "Use a micro:bit")
        for bar, height in enumerate(patterns[0], start=1):
            await pupil.get_by_label(f"Bar {bar}, {height} high").check()
        await inspect(pupil, "pupil-pairing")
        await pupil.get_by_role("button", name="Pair, and teach it mine").dblclick(delay=80)
        await expect(pupil.get_by_role("heading", name="Your micro:bit is ready")).to_be_focused()
        await expect(panel.get_by_text("being trained")).to_be_visible()
        await expect(pupil.get_by_text("No free micro:bit")).to_have_count(0)
        await panel.get_by_label(f"Whose is board {patterns[1]}?").fill("Cara")
        await click(panel, "Claim")
        await expect(panel.get_by_text("2 boards in play")).to_be_visible()
        await until(lesson.teacher, lambda view: view.notes[1].excused)

    await expect(panel.get_by_text("has stopped answering")).to_be_visible()
    await expect(panel.get_by_text("No hub is listening")).to_be_visible()
