import os
import re

import pytest
from playwright.async_api import expect

from clients.games.finger_maths.simulated_pupil import solve
from game_rules.games.finger_maths.settings import FingerMathsSettings
from game_rules.protocol.commands import Control, Void
from tests.support.browser import PHONE, PHOTOS_OF_COUNTS, click, inspect, photo_film
from tests.support.sockets import read_csv, until

VOICES = """
  window.said = [];
  speechSynthesis.getVoices = () => [
    { lang: "en-GB", localService: false, default: true, name: "remote" },
    { lang: "en-GB", localService: true, name: "local" },
  ];
  window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
  speechSynthesis.speak = ({ text, voice }) => said.push([text, voice?.name ?? event?.type]);
"""
SMALL_PHONES = ({"width": 320, "height": 568}, {"width": 360, "height": 330})
MISFITS = """() => {
  const parts = [...document.querySelectorAll(
    ".terms, .ten-frame, .problem-card > p, .play-area .banner, .marks, .play-area .row .button,"
    + ".keypad .button, .camera-message > *")];
  const inside = (a, b) =>
    a.left > b.left - 1 && a.right < b.right + 1 && a.top > b.top - 1 && a.bottom < b.bottom + 1;
  const apart = (a, b) =>
    a.right < b.left + 1 || b.right < a.left + 1 || a.bottom < b.top + 1 || b.bottom < a.top + 1;
  const box = (part) => part.getBoundingClientRect();
  const fits = (part) =>
    inside(box(part), new DOMRect(0, 0, innerWidth, innerHeight)) &&
    inside(box(part), box(part.closest(".card, .camera, .play-main, .play-area"))) &&
    (!part.matches(".banner") || part.scrollHeight <= part.clientHeight) &&
    parts.every((other) => other === part || apart(box(part), box(other)));
  return parts.filter((part) => !fits(part)).map((part) => part.textContent);
}"""


async def check_fits(page, name):
    before = page.viewport_size
    for size in SMALL_PHONES:
        await page.set_viewport_size(size)
        if folder := os.environ.get("HANDPLAY_SCREENSHOTS"):
            await page.screenshot(path=f"{folder}/{name}-{size['width']}x{size['height']}.png")
        assert await page.evaluate(MISFITS) == [], size
    await page.set_viewport_size(before)


async def question(lesson):
    await until(lesson.teacher, lambda view: view.stage and view.stage.problem)
    return lesson.teacher.view.stage.problem.terms


@pytest.mark.timeout(300)
async def test_real_photos_of_two_hands_answer_through_the_camera(
    real_data, tmp_path, lesson, devices_with
):
    (seat,) = await lesson.join("Sam")
    await lesson.begin(FingerMathsSettings(kinds=["add"], rounds=1, problem_seconds=200))
    answer = solve(await question(lesson))
    counts = [answer] if answer <= 5 else [5, answer - 5]
    photos = [real_data / "hands/photos" / PHOTOS_OF_COUNTS[count] for count in counts]
    devices = await devices_with(photo_film(tmp_path / "hands.mjpeg", *photos))
    link = f"{lesson.server.url}/?room={lesson.code}#seat={seat.welcome.token}&camera"
    page = await devices.open(link)
    await expect(page.get_by_text("Yes! +100")).to_be_visible(timeout=150_000)
    (row,) = read_csv(await lesson.log())
    assert (row["first_try"], row["input"], row["outcome"]) == (str(answer), "camera", "right")


async def test_a_team_round_by_touch_with_a_hint_and_a_voice(lesson, devices):
    pupil = await devices.pupil(lesson, "Zoë", PHONE)
    teacher = await devices.teacher(lesson, script=VOICES)
    await click(teacher, "Choose a game")
    await inspect(teacher, "teacher-games")
    await teacher.get_by_role("button", name="Finger Maths").click()
    await expect(teacher.get_by_role("button", name="Start Finger Maths")).to_be_visible()
    await click(teacher, "Settings")
    await teacher.get_by_label("Take away").check()
    for kind in ("Show a number", "Add"):
        await teacher.get_by_label(kind, exact=True).uncheck()
    await teacher.get_by_label("60 seconds").check()
    await inspect(teacher, "teacher-maths-settings")
    await click(teacher, "Start")

    terms = await question(lesson)
    await click(pupil, str(solve(terms) + 1))
    await expect(pupil.get_by_text("try again")).to_be_visible()
    await expect(pupil.locator(".ten-frame b")).to_have_count(solve(terms))
    await check_fits(pupil, "pupil-maths-hint")
    await inspect(pupil, "pupil-maths-hint")
    await inspect(teacher, "teacher-maths")
    assert await teacher.evaluate("said") == [
        ["", "click"],
        [f"{terms[0]} take away {terms[2]}", "local"],
    ]
    await pupil.keyboard.press(str(solve(terms)))
    await expect(pupil.get_by_text("Yes! +50")).to_be_visible()
    await expect(teacher.get_by_text("1 of 1 right")).to_be_visible()
    await lesson.teacher.send(Control(do="pause"))
    await lesson.teacher.send(Void(round=1, note="Too noisy"))
    for page in (pupil, teacher):
        await expect(page.locator(".play-area .banner")).to_have_text("This round does not count.")


async def test_the_calculator_and_practice_at_ones_own_pace(lesson, devices):
    pupil, screen = await devices.pupil(lesson, "Zoë"), await devices.screen(lesson)
    await click(pupil, "Finger calculator")
    await pupil.get_by_role("button", name="7", exact=True).dblclick()
    await click(pupil, "9")
    await expect(pupil.get_by_role("heading")).to_have_text("7+9=16")
    for typed, written in (("101", "10+1=11"), ("1\n0", "1+0=1")):
        await pupil.keyboard.type(typed)
        await expect(pupil.get_by_role("heading")).to_have_text(written)
    await check_fits(pupil, "pupil-calculator")
    await inspect(pupil, "pupil-calculator")

    await lesson.begin(FingerMathsSettings(kinds=["bond_10"], own_pace=True, rounds=2))
    for done in (0, 1):
        await expect(pupil.get_by_text("Show it or tap it")).to_be_visible()
        if done:
            await check_fits(pupil, "pupil-maths-own-pace")
            await inspect(pupil, "pupil-maths-own-pace")
            await inspect(screen, "screen-maths-own-pace")
        await click(pupil, str(await pupil.locator(".gap").count()))
        await expect(pupil.get_by_text("Yes! +100")).to_be_visible()
    await expect(pupil.get_by_text("200 points")).to_be_visible()


@pytest.mark.parametrize(("up_to", "tried"), [(10, "10"), (5, "1")])
async def test_typing_ten_costs_one_try(lesson, devices, up_to, tried):
    pupil = await devices.pupil(lesson, "Zoë")
    settings = FingerMathsSettings(kinds=["bond_10"], up_to=up_to, problem_seconds=200)
    await lesson.begin(settings)
    await expect(pupil.get_by_text("Show it or tap it")).to_be_visible()
    await expect(pupil.locator(".keypad .button")).to_have_count(up_to + 1)
    await pupil.keyboard.type("10")
    await expect(pupil.get_by_text(re.compile("try again|Yes!"))).to_be_visible()
    await lesson.teacher.send(Control(do="end_game"))
    await until(lesson.teacher, lambda view: view.scene.phase == "podium")
    (row,) = read_csv(await lesson.log())
    assert (row["first_try"], row["second_try"]) == (tried, "")
