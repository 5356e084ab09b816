"""An artist's own ink, on a link that stalls and drops."""

import asyncio

import pytest
from playwright.async_api import expect

from benchmarks.school_wifi.proxy import WifiLink
from game_rules.games.air_art.settings import INK_LIFE_MS
from game_rules.ink.canvas import PALETTE, PAPER, Op, decode_marks
from game_rules.protocol.frames import Pointer, Stamp
from tests.support.browser import PHONE, click, draw, inked_pixels, wait_for_ink
from tests.support.sockets import PATIENCE_S

BLACK, RED = map(list(PALETTE).index, ("black", "red"))
FOR_EVER_S = 600
INK_AT_FRACTIONS = """(canvas, places) => new Promise(requestAnimationFrame).then(() =>
  places.map(([x, y]) => {
    const pen = canvas.getContext("2d");
    const [r, g, b, a] = pen.getImageData(x * canvas.width, y * canvas.height, 1, 1).data;
    return a ? `#${((1 << 24) + (r << 16) + (g << 8) + b).toString(16).slice(1)}` : null;
  }))"""
# In a mirror, so each is across the board from where the mouse was.
EXPECTED = {
    (0.85, 0.2): PALETTE["black"],  # Before the drop.
    (0.55, 0.2): PALETTE["black"],  # The same stroke, during it.
    (0.7, 0.35): None,  # Between that stroke's end and the next one's start.
    (0.85, 0.5): PALETTE["red"],
    (0.7, 0.5): PALETTE["paper"],  # Rubbed out.
    (0.7, 0.8): None,  # Undone.
}


async def test_ink_shows_at_once_and_outlasts_a_stall_and_a_drop_in_mid_stroke(lesson, devices):
    marks, more = [], asyncio.Event()

    def hear(data):
        if isinstance(data, bytes):
            marks.extend(mark for mark in decode_marks(data[1:]) if mark.op != Op.AWAY)
            more.set()

    async def server_has_ink_at(x, y):
        async with asyncio.timeout(PATIENCE_S):
            while not any(abs(complex(m.x - 800 * x, m.y - 600 * y)) < 4 for m in marks):
                more.clear()
                await more.wait()

    async def move(x, y):
        await asyncio.sleep(0.05)
        await page.mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"])

    async def colours():
        return await canvas.evaluate(INK_AT_FRACTIONS, [[*place] for place in EXPECTED])

    async with WifiLink(lesson.server.port, round_trip_ms=50) as link:
        page = await devices.pupil(lesson, "Sam", PHONE, url=f"http://localhost:{link.port}")
        await lesson.enter(lesson.screen_pass, on_data=hear)
        await lesson.start(computer=True, bank="hard", turn_seconds=300, variation="mirror")
        canvas = page.locator(".drawable")
        await expect(page.locator(".headline .timer:not(.idle)")).to_be_visible()
        box = await canvas.bounding_box()

        await move(0.1, 0.2)
        await page.mouse.down()
        link.stall(0.4)
        await move(0.2, 0.2)
        await move(0.3, 0.2)
        await server_has_ink_at(0.7, 0.2)
        assert marks[-1].at_ms - marks[-2].at_ms >= 40, "they arrived together"

        link.stall(FOR_EVER_S)
        await move(0.5, 0.2)
        await page.mouse.up()
        await click(page, "Red")
        await draw(page, (0.1, 0.5), (0.5, 0.5))
        await draw(page, (0.1, 0.8), (0.5, 0.8))
        await click(page, "Undo")
        await click(page, "Eraser")
        await draw(page, (0.3, 0.45), (0.3, 0.55))
        assert await colours() == [*EXPECTED.values()]
        provisional_pixels = await inked_pixels(page)
        assert marks[-1].x == pytest.approx(0.7 * 800, abs=3), "the server has had no more"

        link.drop()
        link.stall(0)
        await server_has_ink_at(0.7, 0.55)
        strokes = [(mark.op, mark.colour) for mark in marks if mark.op in (Op.START, Op.UNDO)]
        assert strokes == [
            (Op.START, BLACK),
            (Op.START, RED),
            (Op.START, RED),
            (Op.UNDO, PAPER),
            (Op.START, PAPER),
        ]
        times_ms = [mark.at_ms for mark in marks if mark.op != Op.CLEAR]
        assert times_ms == sorted(set(times_ms)), "each arrived once, with a time of its own"
        assert await colours() == [*EXPECTED.values()]

        await page.reload()
        await wait_for_ink(page)
        assert await colours() == [*EXPECTED.values()]
        assert await inked_pixels(page) == pytest.approx(provisional_pixels, rel=0.01)


@pytest.mark.long
async def test_vanishing_ink_that_a_stall_held_up_is_still_seen(lesson, devices):
    wall, (artist,) = await devices.screen(lesson), await lesson.join("Sam")
    await lesson.start(computer=True, bank="hard", turn_seconds=300, variation="vanishing")
    await expect(wall.locator(".headline .timer:not(.idle)")).to_be_visible()
    made_ms = round(artist.server_ms() - artist.view.scene.round.origin_ms)
    await asyncio.sleep(INK_LIFE_MS / 1000)
    await artist.send(Pointer(0.5, 0.5, True, Stamp(1, made_ms)).encode())
    await wait_for_ink(wall)
    await wait_for_ink(wall, present=False)
