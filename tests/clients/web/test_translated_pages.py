"""Every page fits at 360 and 1920 px in German, whose words are long, and in Arabic.

HANDPLAY_LANGUAGES names others, and HANDPLAY_SCREENSHOTS a folder for pictures and contact sheets.
"""

import os

import httpx
import pytest
from playwright.async_api import expect

from game_rules.games.finger_maths.settings import FingerMathsSettings
from game_rules.games.rps.settings import DuelSettings, MachineSettings
from tests.support.browser import click, draw, guess
from tests.support.front_pages import start_at_front
from tests.support.sockets import is_drawing, until
from tests.support.translated_pages import TranslatedPages

pytestmark = [pytest.mark.long, pytest.mark.timeout(600)]

CLASSMATES = ("ليلى", "Maximiliane", "عمر 2", "José", "李明")


@pytest.fixture
def pages(request, tmp_path):
    languages = os.environ.get("HANDPLAY_LANGUAGES", "de ar").split()
    seen = TranslatedPages(languages, os.environ.get("HANDPLAY_SCREENSHOTS", tmp_path))
    yield seen
    seen.make_contact_sheets(request.node.name.removeprefix("test_"))
    assert not seen.too_wide


async def look_at_dialog(pages, page, *buttons):
    for button in buttons:
        await click(page, button)
    await pages.look(page, buttons[-1].lower().replace(" ", "-").strip("?"))
    await page.keyboard.press("Escape")


async def look_while_paused(pages, lesson, **named_pages):
    await lesson.control("pause")
    await until(lesson.teacher, lambda view: view.scene.pause)
    for name, page in named_pages.items():
        await expect(page.locator(".paused")).to_be_attached()
        await pages.look(page, name)
    await lesson.control("resume")


async def phase(lesson, wanted):
    await until(lesson.teacher, lambda view: view.scene.phase == wanted)


async def test_lobby(lesson, devices, pages):
    await pages.look(await devices.open(f"{lesson.server.url}/?room={lesson.code}"), "join")
    await lesson.join(*CLASSMATES)
    pupil, teacher = await devices.pupil(lesson, "Zoë"), await devices.teacher(lesson)
    await pages.look(pupil, "pupil")
    await look_at_dialog(pages, pupil, "Use a micro:bit")
    for activity in ("Practise drawing", "Finger calculator"):
        await click(pupil, activity)
        await expect(pupil.get_by_role("button", name="Done")).to_be_visible()
        await pages.look(pupil, activity.split()[1])
        await click(pupil, "Done")
    await pages.look(await devices.screen(lesson), "screen")
    await pages.look(teacher, "teacher")
    for name in ("Language", "Choose a game", "Settings", "Class", "Can't join?", "More"):
        await look_at_dialog(pages, teacher, name)
    for name in ("Rooms and past logs", "Control from your phone", "micro:bits"):
        await look_at_dialog(pages, teacher, "More", name)
    await look_at_dialog(pages, teacher, "Play with one laptop")


async def test_games(lessons, own_server, devices, pages):
    lesson = await lessons.open(own_server)
    named = {name: await devices.pupil(lesson, name) for name in ("Zoë", "ليلى")}
    pupil, teacher = named["Zoë"], await devices.teacher(lesson)
    await lesson.start(rounds=1, turn_seconds=120)
    await until(lesson.teacher, is_drawing)
    artist = named.pop(lesson.teacher.view.stage.guessing.boards[0].artist)
    (guesser,) = named.values()
    await draw(artist, (0.1, 0.2), (0.1, 0.8), (0.4, 0.8))
    await guess(guesser, "قطة 2!")
    await look_while_paused(pages, lesson, artist=artist, guesser=guesser, art_wall=teacher)
    await guess(guesser, lesson.prompt)
    await phase(lesson, "results")
    await look_while_paused(pages, lesson, guessed=guesser, guessed_wall=teacher)
    await phase(lesson, "podium")
    await pages.look(pupil, "podium")
    await pages.look(teacher, "podium_wall")
    await look_at_dialog(pages, teacher, "More", "Correct the scores")

    await lesson.control("lobby")
    await lesson.begin(FingerMathsSettings(kinds=["subtract"], rounds=1, problem_seconds=120))
    await expect(pupil.locator(".keypad button").first).to_be_enabled()
    await look_while_paused(pages, lesson, maths=pupil, maths_wall=teacher)
    await click(pupil, "1")
    await click(teacher, "Skip")
    await phase(lesson, "podium")

    for settings in (MachineSettings(rounds=1, move_ms=2500), DuelSettings(move_ms=2500)):
        await lesson.control("lobby")
        await lesson.begin(settings)
        for page in (artist, guesser):
            await page.get_by_role("button", name="Rock").click()
        await phase(lesson, "results")
        shown = {settings.game: pupil, f"{settings.game}_wall": teacher}
        await look_while_paused(pages, lesson, **shown)
        await lesson.control("end_game")
        await phase(lesson, "podium")
        await pages.look(teacher, f"{settings.game}_podium")
    await look_at_records(pages, lesson, teacher)


async def look_at_records(pages, lesson, page):
    url, code = lesson.server.url, lesson.code
    places = {"desk": "", "scores": f"?room={code}"}
    places |= {f"replay-{number}": f"?room={code}&round={number}" for number in (1, 2, 3)}
    for name, query in places.items():
        await page.goto(f"{url}/desk{query}")
        await expect(page.locator("section.card").first).to_be_visible()
        await pages.look(page, name)
    key = {"authorization": f"Bearer {lesson.server.key}"}
    await page.goto("about:blank")
    async with httpx.AsyncClient(trust_env=False, timeout=60, headers=key) as http:
        for language in pages.languages:
            report = await http.get(f"{url}/api/rooms/{code}/log.html?language={language}")
            await page.set_content(report.text)
            await page.evaluate("scrollTo(0, 0)")
            await pages.photograph(page, "report", language)
            await page.locator("footer").scroll_into_view_if_needed()
            await pages.photograph(page, "report-end", language)


async def test_other_pages(lessons, own_server, devices, pages):
    lesson = await lessons.open(own_server)
    page = await start_at_front(devices, lesson, "Finger Maths")
    await expect(page.get_by_role("button", name="Show the answer")).to_be_visible()
    await click(page, "Show the answer")
    await pages.look(page, "lanes")

    await page.goto(f"{own_server.url}/lab?room={lesson.code}")
    for tab in ("Filters", "Live hand", "Shapes", "One step", "Train"):
        await click(page, tab)
        await pages.look(page, tab.lower().replace(" ", "-"))

    await page.goto(f"{own_server.url}/teachers")
    await pages.look(page, "teachers")
    await page.goto(f"{own_server.url}/lists")
    await pages.look(page, "lists")
    await click(page, "New class")
    names = "\n".join(CLASSMATES).encode()
    file = {"name": "5B.csv", "mimeType": "text/csv", "buffer": names}
    await page.locator("[type=file]").set_input_files(file)
    await expect(page.get_by_role("table")).to_be_visible()
    await page.get_by_role("table").scroll_into_view_if_needed()
    await pages.look(page, "import")
