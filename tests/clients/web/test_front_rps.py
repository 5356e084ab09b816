"""Beat the Machine and Duel at the front of the class, with no pupil's device."""

import pytest
from playwright.async_api import expect

from game_rules.games.rps.settings import MachineSettings
from game_rules.protocol.commands import Configure, MakeTeams
from tests.support.browser import click, inspect
from tests.support.command_line import handplay
from tests.support.front_pages import TRACKER_PATIENCE_MS, holding_up, start_at_front
from tests.support.sockets import read_csv, until
from tests.support.throws import KNOCKOUT

THEIR_MOVES = ".lane-throw p:first-child"


async def set_up(lesson, settings, teams):
    await lesson.teacher.send(MakeTeams(teams=teams))
    await lesson.teacher.send(Configure(settings=settings))
    await until(lesson.teacher, lambda view: view.next_game.chosen == settings)


async def tap(page, place, move):
    await page.locator(".lane").nth(place).get_by_role("button", name=move).click()


async def throw(page, lesson, *moves):
    """Pauses at the reveal. On a busy machine the tracker can miss a hold, and the teacher taps."""
    await expect(page.locator(".lane-throw")).to_have_count(0)
    await page.locator(".lane-throw, .lane-taps").first.wait_for(timeout=TRACKER_PATIENCE_MS)
    await until(lesson.teacher, lambda view: view.stage.phase != "throwing")
    for place, lane in enumerate(lesson.teacher.view.stage.lanes):
        if lane.can_tap:
            await tap(page, place, moves[place])
    await expect(page.locator(THEIR_MOVES)).to_contain_text(moves)
    await lesson.control("pause")
    await until(lesson.teacher, lambda view: view.scene.pause)


async def check_the_log(page, lesson, moves):
    """The rounds export, verify and replay."""
    rows = read_csv(await lesson.log())
    assert sorted((row["move"], row["input"]) for row in rows) == [
        (move, "camera") for move in moves
    ]
    verified = handplay("verify", "--data-dir", lesson.server.folder.path).output
    assert f"Rounds replayed: {rows[-1]['round']}.".encode() in verified
    await page.goto(f"{lesson.server.url}/desk?room={lesson.code}")
    await page.get_by_role("link", name="Team Red, round 1").click()
    await expect(page.locator(".throw-replay")).to_be_visible()


@pytest.mark.long
@pytest.mark.alone
async def test_a_challenger_plays_the_machine_to_the_podium(
    lessons, own_server, devices, real_data
):
    lesson = await lessons.open(own_server)
    await set_up(lesson, MachineSettings(rounds=1), teams=1)
    page = await start_at_front(devices, lesson, "Beat the Machine", holding_up(real_data, 5))
    await throw(page, lesson, "Paper")
    against = lesson.teacher.view.stage.lanes[0].result.against
    await expect(page.locator(".by-machine")).to_contain_text(against.title())
    await lesson.control("skip")
    await expect(page.locator(".finale")).to_be_visible()
    await check_the_log(page, lesson, ["paper"])


@pytest.mark.long
@pytest.mark.alone
async def test_two_teams_duel_to_the_podium(lessons, own_server, devices, real_data):
    lesson = await lessons.open(own_server)
    await set_up(lesson, KNOCKOUT, teams=2)
    page = await start_at_front(devices, lesson, "Duel", holding_up(real_data, 5, 0))
    for _ in range(2):
        await throw(page, lesson, "Paper", "Rock")
        winner = lesson.teacher.view.scene.front.lanes[0].name
        await lesson.control("skip")
    await expect(page.locator(".duel-finale")).to_contain_text(f"Champion: {winner}")
    await check_the_log(page, lesson, ["paper", "paper", "rock", "rock"])


async def test_with_no_camera_the_teacher_taps_before_the_machine_is_shown(lesson, devices):
    await set_up(lesson, MachineSettings(rounds=1), teams=3)
    page = await start_at_front(devices, lesson, "Beat the Machine")
    await tap(page, 0, "Rock")
    await tap(page, 1, "Paper")
    await tap(page, 0, "Scissors")
    await inspect(page, "front-throw-taps")
    await expect(page.locator(".by-machine")).to_have_count(0)
    await click(page, "Reveal anyway")
    await until(lesson.teacher, lambda view: view.stage.phase == "revealed")
    await lesson.control("pause")
    await expect(page.locator(THEIR_MOVES)).to_contain_text(["Scissors", "Paper", "No move"])
    await inspect(page, "front-throw-revealed")
    await tap(page, 1, "Rock")
    await expect(page.locator(THEIR_MOVES)).to_contain_text(["Scissors", "Rock", "No move"])
