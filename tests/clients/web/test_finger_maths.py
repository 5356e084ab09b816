import pytest
from playwright.async_api import expect

from clients.simulated.finger_maths import solve
from game_rules.finger_maths.settings import FingerMathsSettings
from tests.support.browser import PHONE, PHOTOS_OF_COUNTS, click, inspect, photo_film
from tests.support.sockets import read_csv, until

VOICES = """
  window.said = [];
  speechSynthesis.getVoices = () => [
    { lang: "en-GB", localService: false, default: true, name: "remote" },
    { lang: "en-GB", localService: true, name: "local" },
  ];
  window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
  speechSynthesis.speak = ({ text, voice }) => said.push([text, voice.name]);
"""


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
    await inspect(pupil, "pupil-maths-hint")
    await inspect(teacher, "teacher-maths")
    assert await teacher.evaluate("said") == [[f"{terms[0]} take away {terms[2]}", "local"]]
    await pupil.keyboard.press(str(solve(terms)))
    await expect(pupil.get_by_text("Yes! +50")).to_be_visible()
    await expect(teacher.get_by_text("1 of 1 right")).to_be_visible()


async def test_the_calculator_and_practice_at_ones_own_pace(lesson, devices):
    pupil, screen = await devices.pupil(lesson, "Zoë"), await devices.screen(lesson)
    for name in ("Finger calculator", "7", "9"):
        await click(pupil, name)
    await expect(pupil.get_by_role("heading")).to_have_text("7+9=16")
    await inspect(pupil, "pupil-calculator")

    await lesson.begin(FingerMathsSettings(kinds=["bond_10"], own_pace=True, rounds=2))
    for done in (0, 1):
        await expect(pupil.get_by_text("Show it or tap it")).to_be_visible()
        if done:
            await inspect(pupil, "pupil-maths-own-pace")
            await inspect(screen, "screen-maths-own-pace")
        await click(pupil, str(await pupil.locator(".gap").count()))
        await expect(pupil.get_by_text("Yes! +100")).to_be_visible()
    await expect(pupil.get_by_text("200 points")).to_be_visible()
