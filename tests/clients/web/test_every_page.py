"""Walks every page through every phase, checking each at 360 px and 1920 px, and with axe."""

import asyncio
from random import Random

import pytest
from playwright.async_api import expect

from clients.games.air_art.doodles import DOODLES, hand_at, movements
from clients.simulated.hand import camera_frame
from game_rules.games.air_art.actions import PickBrush
from game_rules.protocol.commands import Camera, Use
from tests.support.browser import click, draw, guess, inspect, wait_for_ink
from tests.support.sockets import is_drawing, read_csv, until


async def doodle(artist, number):
    await artist.send(Use(tool=PickBrush(colour=(2, 3, 6, 7)[number])))
    began_ms = artist.server_ms() - 60_000  # Sent all at once, as after a stall in the Wi-Fi.
    for frame, (position, pinching) in enumerate(movements(DOODLES[number])):
        hand = hand_at(position, pinching=pinching)
        await artist.send(camera_frame([hand], began_ms + 33 * frame))


def with_part(pupils, part):
    return [pupil for pupil in pupils if pupil.view.stage.guessing.part == part]


async def close_dialog(page):
    await page.keyboard.press("Escape")
    await expect(page.get_by_role("dialog")).to_have_count(0)


async def test_the_lobby_and_the_teachers_panels(lesson, devices):
    teacher, screen = await devices.teacher(lesson), await devices.screen(lesson)
    await inspect(teacher, "teacher-empty")
    await inspect(await devices.open(f"{lesson.server.url}/?room={lesson.code}"), "pupil-join")
    await lesson.join(*[""] * 29)
    pupil = await devices.pupil(lesson, "Zoë")
    await expect(screen.get_by_text("30 players")).to_be_visible()
    await inspect(teacher, "teacher-lobby")
    await inspect(screen, "screen-lobby")
    await inspect(pupil, "pupil-lobby")

    await click(pupil, "Practise drawing")
    await draw(pupil, (0.2, 0.7), (0.4, 0.3), (0.6, 0.7), (0.8, 0.3))
    await wait_for_ink(pupil)
    await inspect(pupil, "pupil-practice")

    for name in ("Settings", "Class", "Can't join?", "More"):
        await click(teacher, name)
        await inspect(teacher, f"teacher-{name.split()[0].lower()}")
        await close_dialog(teacher)
    for name in ("Rooms and past logs", "Control from your phone"):
        await click(teacher, "More")
        await click(teacher, name)
        await inspect(teacher, f"teacher-{name.split()[0].lower()}")
        await close_dialog(teacher)


async def test_a_race_from_start_to_podium(lesson, devices):
    others = await lesson.join(*[""] * 29)
    for other in others:
        await other.send(Camera(on=True))  # With `camera_only`, they draw and the page guesses.
    pupil = await devices.pupil(lesson, "Zoë")
    teacher, screen = await devices.teacher(lesson), await devices.screen(lesson)
    await lesson.start(rounds=1, turn_seconds=120, camera_only=True, bank="computer")
    await inspect(screen, "screen-race-ready")

    for other in others:
        await until(other, is_drawing)
    await asyncio.gather(*map(doodle, with_part(others, "artist"), range(4), strict=False))
    chance = Random(1)
    for guesser in with_part(others, "guesser"):
        await lesson.guess(guesser, lesson.prompt if chance.random() < 0.6 else "spaceship")
    await guess(pupil, lesson.prompt + "x")
    await expect(pupil.get_by_text("So close!")).to_be_visible()
    await inspect(pupil, "pupil-guessing")
    await inspect(teacher, "teacher-race")
    for page in (teacher, screen):
        assert f'prompt">{lesson.prompt}<' not in await page.content()
    await click(teacher, "Boards and guesses")
    await inspect(teacher, "teacher-boards")
    await close_dialog(teacher)
    await guess(pupil, lesson.prompt)
    await inspect(pupil, "pupil-right")

    await click(teacher, "Skip")
    await lesson.control("pause")
    await inspect(screen, "screen-paused")
    await inspect(pupil, "pupil-paused")
    await lesson.control("resume")
    await inspect(teacher, "teacher-gallery")
    await expect(teacher.get_by_role("button", name="Next game")).to_be_visible()
    await inspect(teacher, "teacher-podium")
    await inspect(pupil, "pupil-podium")
    async with pupil.expect_download() as downloading:
        await pupil.locator(".one-thing .button").click()
    assert "Zoë" in (await (await downloading.value).path()).read_text()
    await click(teacher, "More")
    await click(teacher, "Correct the scores")
    await inspect(teacher, "teacher-scores")
    await close_dialog(teacher)

    await click(teacher, "More")
    await click(teacher, "End the lesson")
    await expect(pupil.get_by_text("The lesson is over.")).to_be_visible()
    await inspect(teacher, "teacher-over")


@pytest.mark.long
async def test_a_turn_together_with_multiple_choice(lesson, devices):
    pages = [await devices.pupil(lesson, name) for name in ("Zoë", "李")]
    screen = await devices.screen(lesson)
    await lesson.start(rounds=1, turn_seconds=12, bank="medium", multiple_choice=True)
    first_draws = lesson.teacher.view.stage.guessing.boards[0].artist == "Zoë"
    artist, guesser = pages if first_draws else reversed(pages)
    await inspect(artist, "pupil-artist-ready")

    await until(lesson.teacher, is_drawing)
    await draw(artist, (0.3, 0.8), (0.3, 0.45), (0.5, 0.2), (0.7, 0.45), (0.7, 0.8), (0.3, 0.8))
    await wait_for_ink(screen)
    await inspect(artist, "pupil-artist")
    await inspect(screen, "screen-together")

    await expect(guesser.get_by_text("Last chance")).to_be_visible()
    await asyncio.gather(inspect(guesser, "pupil-choosing"), inspect(screen, "screen-choosing"))
    await guesser.get_by_role("button", name=lesson.prompt).click()
    await expect(guesser.get_by_text("+100 points!")).to_be_visible()
    await asyncio.gather(inspect(guesser, "pupil-result"), inspect(screen, "screen-result"))


@pytest.mark.long
async def test_a_whole_lesson_on_one_laptop(own_server, lessons, devices):
    teacher = await devices.open(own_server.folder.teacher_link(None))
    await click(teacher, "Start Air Art")
    assert own_server.key not in teacher.url
    lesson = await lessons.attend(own_server, teacher.url.split("room=")[1])
    await teacher.get_by_label("One camera").click()
    await teacher.get_by_label("Rounds").fill("1")
    await expect(teacher.get_by_role("dialog").get_by_text("1 round")).to_be_visible()
    async with teacher.context.expect_page() as opening:
        await teacher.get_by_text("Print the prompt list").click()
    printout = await opening.value
    await expect(printout.get_by_role("listitem").first).to_be_visible()
    await inspect(printout, "teacher-prompt-list")

    await click(teacher, "Start")
    await expect(teacher.get_by_text("No. ")).to_be_visible()
    await inspect(teacher, "teacher-one-camera-ready")
    number = lesson.teacher.view.stage.prompt_number
    await expect(printout.get_by_role("listitem").nth(number - 1)).to_have_text(lesson.prompt)
    await expect(teacher.get_by_text(lesson.prompt, exact=True)).to_have_count(0)
    await teacher.get_by_role("button", name="Hold to peek").hover()
    await teacher.mouse.down()
    await expect(teacher.get_by_text(lesson.prompt, exact=True)).to_be_visible()
    await teacher.mouse.up()

    await click(teacher, "Start the clock")
    await until(lesson.teacher, is_drawing)
    await draw(teacher, (0.3, 0.8), (0.5, 0.2), (0.7, 0.8), (0.2, 0.4), (0.8, 0.4), (0.3, 0.8))
    await wait_for_ink(teacher)
    await inspect(teacher, "teacher-one-camera")
    await click(teacher, "Team Blue got it!")
    await inspect(teacher, "teacher-one-camera-result")
    await expect(teacher.get_by_text("Team Blue wins!")).to_be_visible()

    async with teacher.expect_download() as downloading:
        await click(teacher, "Download the round log")
    rows = read_csv((await (await downloading.value).path()).read_bytes())
    assert [(row["team"], row["player"], row["outcome"]) for row in rows] == [
        ("Red", "", "missed"),
        ("Blue", "", "guessed"),
        ("Green", "", "missed"),
        ("Yellow", "", "missed"),
    ]
