import pytest
from playwright.async_api import expect

from game_rules.games.finger_maths.settings import FingerMathsSettings
from game_rules.protocol.commands import Configure, MakeTeams, StartAtFront
from tests.clients.web.test_finger_maths import question
from tests.support.browser import click, inspect
from tests.support.command_line import handplay
from tests.support.front_pages import (
    TRACKER_PATIENCE_MS,
    holding_up,
    round_begins,
    show,
    start_at_front,
)
from tests.support.sockets import read_csv

ONE_NUMBER = FingerMathsSettings(kinds=["show"], up_to=5, rounds=1, problem_seconds=200)


async def prepare(lesson, teams):
    await lesson.teacher.send(MakeTeams(teams=teams))
    await lesson.teacher.send(Configure(settings=ONE_NUMBER))


async def lanes_say(page, *texts):
    await expect(page.locator(".lane-answer")).to_have_text(texts, timeout=TRACKER_PATIENCE_MS)


@pytest.mark.long
@pytest.mark.timeout(400)
async def test_lanes_play_from_real_scenes_to_the_podium(real_data, own_server, lessons, devices):
    lesson = await lessons.open(own_server)
    await prepare(lesson, teams=2)
    page = await start_at_front(devices, lesson, "Finger Maths", holding_up(real_data, 5, 5))
    await round_begins(page)
    await show(page, holding_up(real_data, None, None))
    (term,) = await question(lesson)
    right = int(term)
    wrong = 5 if right == 2 else 2
    await lanes_say(page, "🙌Show it", "🙌Show it")

    await show(page, holding_up(real_data, wrong, None))
    await lanes_say(page, "Locked", "🙌Show it")
    await show(page, holding_up(real_data, wrong, right))
    await lanes_say(page, f"{wrong}Good try", f"{right}Right!")
    await expect(page.locator(".podium")).to_be_visible()

    rows = read_csv(await lesson.log())
    assert [(row["player"], row["first_try"], row["input"], row["points"]) for row in rows] == [
        ("Team Red", str(wrong), "camera", "0"),
        ("Team Blue", str(right), "camera", "100"),
    ]
    assert b"Rounds replayed: 1." in handplay("verify", "--data-dir", own_server.folder.path).output
    await page.goto(f"{own_server.url}/desk?room={lesson.code}&round=1")
    await expect(page.get_by_text(f"answered {wrong}. The answer is {right}.")).to_be_visible()


async def test_with_no_camera_the_teacher_reveals_and_taps_the_teams(lesson, devices):
    await prepare(lesson, teams=3)
    page = await start_at_front(devices, lesson, "Finger Maths")
    await expect(page.get_by_role("timer")).to_have_count(0)
    await click(page, "Show the answer")
    await click(page, "Red: tap if right")
    await click(page, "Green: tap if right")
    await expect(page.locator(".lane-answer.right")).to_have_count(2)
    await page.reload()
    await click(page, "Red: tap if right")
    await expect(page.locator(".lane-answer.right")).to_have_count(1)
    await inspect(page, "front-maths-marking")
    await click(page, "Give the points")
    await expect(page.locator(".podium")).to_be_visible()
    assert [(row["outcome"], row["first_try"]) for row in read_csv(await lesson.log())] == [
        ("not_right", ""),
        ("not_right", ""),
        ("right", ""),
    ]


async def test_the_teacher_enters_a_number_for_a_hand_that_cannot_be_read(lesson, devices):
    await prepare(lesson, teams=2)
    await lesson.teacher.send(StartAtFront(camera=True))
    await lesson.control("resume")
    page, screen = await devices.teacher(lesson), await devices.screen(lesson)
    (right,) = await question(lesson)
    await click(page, "Enter answer for Team Blue")
    await click(page, right)
    await lanes_say(screen, "⬇️Hand down", "Locked")
    await expect(screen.get_by_text("Enter answer")).to_have_count(0)
    await inspect(page, "front-maths-answering")
    await click(page, "Skip")
    await lanes_say(screen, "–No answer", f"{right}Right!")
