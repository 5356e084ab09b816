"""The instructor's desk, from a class list to a report."""

import io

import pytest
from PIL import Image
from playwright.async_api import expect

from benchmarks.local_server import LocalServer
from tests.server.exports.test_corrections import misread
from tests.support.browser import PHONE, click, draw, guess, inspect
from tests.support.rooms import Class
from tests.support.sockets import until
from tests.support.whole_lesson import MARKUP, log_in

_INKED = """canvas => canvas.getContext("2d")
  .getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean)"""


async def downloaded(page, button):
    async with page.expect_download() as download:
        await click(page, button)
    return (await (await download.value).path()).read_bytes()


async def test_from_importing_a_class_through_a_lesson_and_a_replay_to_a_report(lesson, devices):
    url, code = lesson.server.url, lesson.code
    page = await devices.open(f"{url}/lists?room={code}#key={lesson.server.key}")
    await click(page, "New class")
    file = {"name": "Owls.csv", "mimeType": "text/csv", "buffer": "Zoë\n李明\nSam\n".encode()}
    await page.locator("[type=file]").set_input_files(file)
    await expect(page.get_by_label("Name, row 3")).to_have_value("Sam")
    await click(page, "Save")
    row = page.get_by_role("listitem").filter(has_text="Owls")
    await row.get_by_role("button", name="Use in this lesson").click()
    await until(lesson.teacher, lambda view: view.class_list)

    pupils = {name: await devices.open(f"{url}/?room={code}", PHONE) for name in ("Zoë", "李明")}
    for name, pupil in pupils.items():
        await pupil.get_by_role("combobox").select_option(name)
        await click(pupil, "Join")
        await expect(pupil.locator(".seated")).to_be_visible()
    await lesson.start(rounds=1)
    prompt = lesson.prompt
    artist = pupils.pop(lesson.teacher.view.stage.guessing.boards[0].artist)
    name, guesser = pupils.popitem()
    await guess(guesser, MARKUP)
    await draw(artist, (0.2, 0.8), (0.5, 0.2), (0.8, 0.8))
    await guess(guesser, prompt)
    await until(lesson.teacher, lambda view: view.scene.phase == "results")
    await lesson.control("end_lesson")

    await page.goto(f"{url}/desk")
    await page.get_by_role("link", name=code).click()
    await page.get_by_role("link", name=f"{name}, round 1").click()
    await expect(page.get_by_text("Guessed it after")).to_be_visible()
    await expect(page.get_by_text(MARKUP)).to_be_visible()
    await expect(page.get_by_text(f"--room {code} --round 1")).to_be_visible()
    canvas = page.locator("canvas")
    await page.wait_for_function(_INKED, arg=await canvas.element_handle())
    await page.get_by_label("Time").press("Home")
    await expect(page.get_by_text("None so far.")).to_be_visible()
    await page.wait_for_function(f"c => !({_INKED})(c)", arg=await canvas.element_handle())
    await click(page, "Play")
    await expect(page.get_by_text(MARKUP)).to_be_visible()
    png = Image.open(io.BytesIO(await downloaded(page, "PNG"))).convert("L")
    assert (png.getpixel((0, 0)), png.getpixel((800, 240)) < 60) == (255, True)
    assert b"<path" in await downloaded(page, "SVG")

    await page.get_by_role("link", name="Scores").click()
    report = await devices.open("about:blank")
    await report.set_content((await downloaded(page, "Report")).decode())
    await expect(report.get_by_role("heading", name="Owls")).to_be_visible()
    await expect(report.get_by_text("Absent: Sam.")).to_be_visible()
    await expect(report.get_by_role("img", name=prompt)).to_be_visible()


async def test_a_misread_throw_is_accepted_and_undone_after_the_lesson(tmp_path, devices):
    with LocalServer(log_in(tmp_path / "data", misread().log).path) as server:
        page = await devices.open(f"{server.url}/desk?room=BCDFG#key={server.key}")
        await expect(page.get_by_text("The machine beat the class, 1 to 0.")).to_be_visible()
        await page.get_by_role("link", name="round 1: 0 lost says misread").click()
        await expect(page.get_by_text("The pupil says that the move was rock.")).to_be_visible()
        await inspect(page, "desk-appeal")
        await click(page, "Accept the pupil's word")
        await expect(page.get_by_text("100 points")).to_be_visible()
        await page.get_by_role("link", name="Scores").click()
        await expect(page.get_by_text("The class beat the machine, 1 to 0.")).to_be_visible()
        await inspect(page, "desk-accepted")
        await click(page, "Undo")
        await expect(page.get_by_text("says misread")).to_be_visible()
        await expect(page.get_by_role("list", name="Corrections")).to_have_count(0)


@pytest.fixture
def school(tmp_path):
    folder = log_in(tmp_path / "data")
    group = Class(2)
    group.control("end_lesson")
    log_in(folder.path, group.log, room="CCCCC", day="2026-10-10")
    opened = group.log[0].model_copy(update={"simulated": True})
    log_in(folder.path, [opened, *group.log[1:]], room="SSSSS")
    with LocalServer(folder.path) as server:
        yield server
    assert "Traceback" not in server.log.read_text()


async def test_why_a_throw_was_lost_and_forgetting_its_pupil(school, devices):
    page = await devices.open(f"{school.url}/desk#key={school.key}")
    await expect(page.get_by_role("listitem")).to_have_count(2)
    assert school.key not in page.url
    await inspect(page, "desk-history")
    await page.get_by_role("combobox", name="Pupil").select_option("Zoë Adams")
    await expect(page.get_by_role("listitem")).to_have_count(1)

    await page.get_by_role("link", name="BCDFG").click()
    await click(page, "Show everyone")
    await inspect(page, "desk-lesson")
    throws = page.get_by_role("table", name="Game 2")
    await throws.get_by_role("link", name="Zoë Adams, round 1").click()
    await expect(page.get_by_text("The machine predicted paper")).to_be_visible()
    await expect(page.get_by_text("The machine could see this frame.")).to_be_visible()
    await inspect(page, "desk-throw")
    await page.get_by_role("slider").press("ArrowRight")
    await expect(page.get_by_text("Excluded: it was taken at or after the cutoff.")).to_be_visible()
    await page.goto(f"{school.url}/desk?room=bcdfg&round=1")
    await expect(page.get_by_text("okapi")).to_be_visible()
    await inspect(page, "desk-drawing")

    await page.get_by_role("link", name="All lessons").click()
    await click(page, "Forget a pupil…")
    await page.get_by_label("Pupil's name").fill("Zoë Adams")
    await click(page, "See what would go")
    await expect(page.get_by_role("dialog")).to_contain_text("BCDFG")
    await inspect(page, "desk-forget")
    await click(page, "Erase for good")
    await expect(page.get_by_role("dialog")).to_have_count(0)
    await expect(page.locator("body")).not_to_contain_text("Zoë")
