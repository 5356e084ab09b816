import asyncio
from random import Random

import numpy as np
import pytest
from playwright.async_api import expect

from clients.simulated.hand import camera_frame, posed
from clients.simulated.pupil import take_part
from game_rules.games.rps.actions import Throw
from game_rules.games.rps.settings import DuelSettings, MachineSettings
from game_rules.protocol.commands import Accept, Act, MakeTeams, Void
from tests.support.browser import PHONE, PHOTOS_OF_COUNTS, click, inspect, photo_film
from tests.support.sockets import read_csv, until

# A server that plays another move than the one that it sealed.
CHEATING_SERVER = """
  const parse = JSON.parse;
  JSON.parse = (text) => parse(text, (key, value) =>
    key === "against" && value ? (value === "rock" ? "paper" : "rock") : value);
"""
CLOCK_MINUTES_OFF = """
  const now = performance.now.bind(performance);
  performance.now = () => now() + 420_000;
  const date = Date.now;
  Date.now = () => date() - 300_000;
"""
# Stands in for a camera and its tracker. The server dates a frame from the future by its arrival.
STEADY_HAND = """
  const send = WebSocket.prototype.send;
  let socket;
  WebSocket.prototype.send = function (data) { socket = this; send.call(this, data); };
  setInterval(() => document.querySelector(".beat") && socket.send(new Uint8Array(%s)), 60);
"""


@pytest.fixture
async def classmates(lesson):
    pupils = await lesson.join(*[""] * 6)
    playing = [asyncio.create_task(take_part(p, {}, Random(n))) for n, p in enumerate(pupils)]
    yield
    for task in playing:
        task.cancel()


async def hold_results(lesson):
    await until(lesson.teacher, lambda view: view.scene.phase == "results")
    await lesson.control("pause")


@pytest.mark.timeout(300)
async def test_a_full_round_from_a_camera_is_predicted_from_motion(
    real_data, tmp_path, lesson, devices_with
):
    scissors = real_data / "hands/photos" / PHOTOS_OF_COUNTS[2]
    devices = await devices_with(photo_film(tmp_path / "scissors.mjpeg", scissors))
    page = await devices.pupil(lesson, "Sam", PHONE, script=CLOCK_MINUTES_OFF)
    await click(page, "Use my camera")
    await expect(page.get_by_text("I can see your hand")).to_be_visible(timeout=120_000)

    # With no GPU the tracker may miss a whole window, so it has several throws to catch one.
    await lesson.begin(MachineSettings(move_ms=2500, rounds=20))
    await expect(page.get_by_text("It guessed scissors from your hand.", exact=True)).to_be_visible(
        timeout=150_000
    )
    await expect(page.get_by_text("Checked: ")).to_be_visible()
    await hold_results(lesson)
    await click(page.get_by_role("banner"), "Turn the camera off")
    await expect(page.locator(".skeleton path")).to_have_count(2)
    row = read_csv(await lesson.log())[-1]
    assert [row[name] for name in ("move", "predicted", "predicted_by", "against", "outcome")] == [
        "scissors",
        "scissors",
        "motion",
        "rock",
        "loss",
    ]
    await inspect(page, "pupil-throw-result")


async def test_touch_throws_the_seal_check_and_the_teachers_figures(lesson, devices, classmates):
    pupil = await devices.pupil(lesson, "Zoë", PHONE, script=CLOCK_MINUTES_OFF)
    cheated = await devices.pupil(lesson, "Sam", script=CHEATING_SERVER)
    teacher = await devices.teacher(lesson)
    await click(teacher, "Choose a game")
    await teacher.get_by_role("button", name="Beat the Machine").click()
    await expect(teacher.get_by_role("button", name="Start Beat the Machine")).to_be_visible()
    await click(teacher, "Settings")
    await teacher.get_by_label("Mind reader (40 ms)").check()
    await expect(teacher.get_by_role("slider")).to_have_attribute("min", "40")
    await teacher.get_by_label("Very slow").check()
    await inspect(teacher, "teacher-rps-settings")
    await click(teacher, "Start")

    await click(pupil, "Paper")
    await expect(pupil.get_by_text("Locked in")).to_be_visible()
    await lesson.control("pause")
    await inspect(pupil, "pupil-throwing")
    await inspect(teacher, "teacher-throwing")
    await lesson.control("resume")
    await hold_results(lesson)
    await expect(pupil.get_by_text("it sealed its move before yours was sent")).to_be_visible()
    await expect(pupil.get_by_text("It doesn't know your habits yet.")).to_be_visible()
    await expect(cheated.get_by_text("That is not the move it sealed!")).to_be_visible()
    await inspect(teacher, "teacher-throw-result")

    await click(teacher, "Predictions")
    await expect(teacher.get_by_role("row", name="By touch")).to_contain_text("not available")
    await expect(teacher.get_by_role("rowheader", name="400 ms")).to_be_visible()
    await inspect(teacher, "teacher-predictions")
    await lesson.teacher.send(Void(round=lesson.teacher.view.scene.round.id, note="a slip"))
    await expect(teacher.get_by_text("its figures appear here")).to_be_visible()
    await expect(pupil.get_by_text("This throw doesn't count.")).to_be_visible()


async def test_a_duel_by_keyboard(lesson, devices, classmates):
    pupil, screen = await devices.pupil(lesson, "Zoë"), await devices.screen(lesson)
    await lesson.begin(DuelSettings(move_ms=2500))
    await expect(pupil.get_by_role("button", name="Rock")).to_be_enabled()
    await pupil.keyboard.press("s")
    await hold_results(lesson)
    await expect(pupil.locator(".versus").get_by_role("img").first).to_have_accessible_name(
        "Scissors"
    )
    await expect(screen.locator(".bout")).to_have_count(4)
    await inspect(pupil, "pupil-duel")
    await inspect(screen, "screen-duel")


async def test_an_outvoted_pupil_appeals_and_is_champion_after_a_reload(lesson, devices):
    await lesson.teacher.send(MakeTeams(teams=2))
    scissors = posed([False, True, True, False, False]) + np.float32([0.5, 0.6, 0])
    script = STEADY_HAND % list(camera_frame([scissors], 1e15))
    page = await devices.pupil(lesson, "Zoë", PHONE, script=script)
    screen, others = await devices.screen(lesson), await lesson.join(*"ABCDE")
    own_team = lesson.teacher.view.seats[0].team
    await lesson.begin(DuelSettings(teams=True, format="bracket"))
    for number in (1, 2):
        for pupil in others:
            await until(pupil, lambda view, n=number: view.scene.round and view.scene.round.id == n)
            move = "paper" if pupil.view.me.team == own_team else "rock"
            await pupil.send(Act(round=number, action=Throw(move=move)))
    await hold_results(lesson)
    await expect(page.locator(".versus").get_by_role("img").first).to_have_accessible_name("Paper")
    await expect(page.get_by_text("Scissors, and were outvoted.")).to_be_visible()
    await inspect(page, "pupil-outvoted")
    await page.get_by_role("button", name="That's not what I showed").dblclick()
    await inspect(page, "pupil-appealing")
    await click(page, "Never mind")

    await lesson.control("resume")
    await until(lesson.teacher, lambda view: view.scene.phase == "podium")
    for each in (page, screen):
        await each.reload()
        await expect(each.get_by_role("heading", name="Champion: ")).to_be_visible()
    await expect(page.get_by_text("You won!")).to_be_visible()
    await click(page, "My last throw was misread")
    await click(page, "✋ Paper")
    await until(lesson.teacher, lambda view: view.appeals)
    await lesson.teacher.send(Accept(round=2, seat=1))
    await expect(page.get_by_text("Your teacher agrees")).to_be_visible()
    await inspect(page, "pupil-champion")
    await inspect(screen, "screen-champion")
