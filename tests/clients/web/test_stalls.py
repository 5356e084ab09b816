import pytest
from playwright.async_api import expect

from benchmarks.school_wifi import stalls
from benchmarks.school_wifi.proxy import WifiLink
from clients.games.finger_maths.simulated_pupil import solve
from game_rules.games.finger_maths.settings import FingerMathsSettings
from game_rules.games.rps.settings import MachineSettings
from tests.support.browser import PHONE, click, inspect
from tests.support.sockets import read_csv, until

LAYOUT = """() => [...document.querySelectorAll(".keypad, .problem-card, .play-status")]
  .map((part) => part.getBoundingClientRect().toJSON())"""


async def answer_to_problem(lesson, page):
    await expect(page.get_by_text("Show it or tap it")).to_be_visible()
    return str(solve(lesson.teacher.view.stage.problem.terms))


async def test_a_tap_outlasts_a_stall_and_a_drop_and_everyone_is_told(lesson, devices):
    async with WifiLink(lesson.server.port) as link:
        pupil = await devices.pupil(lesson, "Zoë", PHONE, url=f"http://localhost:{link.port}")
        teacher = await devices.teacher(lesson)
        await lesson.begin(FingerMathsSettings(rounds=2, problem_seconds=4))
        answer, layout = await answer_to_problem(lesson, pupil), await pupil.evaluate(LAYOUT)

        link.stall(5)  # Past the end of the problem, and until the page gives up on its socket.
        await click(pupil, answer)
        await expect(pupil.get_by_text("Slow Wi-Fi")).to_be_visible()
        await expect(pupil.get_by_text(f"Sending your {answer}")).to_be_visible()
        assert await pupil.evaluate(LAYOUT) == layout
        await expect(pupil.locator(".keypad .primary")).to_be_disabled()
        await expect(teacher.get_by_text("Waiting for a slow connection")).to_be_visible()
        await expect(pupil.get_by_text("Yes! +100")).to_be_visible()

        await lesson.control("skip")
        answer = await answer_to_problem(lesson, pupil)
        link.stall(1)
        await click(pupil, answer)
        link.drop()
        await until(lesson.teacher, lambda view: view.scene.phase != "round")
        assert [row["outcome"] for row in read_csv(await lesson.log())] == ["right", "right"]

        await expect(teacher.get_by_title("1 device has a poor connection")).to_be_visible()
        await click(teacher, "Class")
        await expect(teacher.get_by_text("poor connection")).to_be_visible()


@pytest.mark.long
async def test_a_tap_that_a_long_stall_loses_is_blamed_on_the_wifi(lesson, devices):
    async with WifiLink(lesson.server.port) as link:
        pupil = await devices.pupil(lesson, "Zoë", PHONE, url=f"http://localhost:{link.port}")
        await lesson.begin(FingerMathsSettings(rounds=2, problem_seconds=4))
        answer = await answer_to_problem(lesson, pupil)
        link.stall(8)
        await click(pupil, answer)
        await expect(pupil.get_by_text("Stay on this page")).to_be_visible()
        await expect(pupil.get_by_text("Slow Wi-Fi made that too late")).to_be_visible()


@pytest.mark.long
async def test_the_wall_says_why_a_throw_is_kept_open(lesson, devices):
    async with WifiLink(lesson.server.port) as link:
        pupil = await devices.pupil(lesson, "Zoë", PHONE, url=f"http://localhost:{link.port}")
        wall = await devices.screen(lesson)
        await lesson.begin(MachineSettings())
        await expect(pupil.get_by_role("button", name="Paper")).to_be_enabled()
        link.stall(60)
        await click(pupil, "Paper")
        await expect(pupil.get_by_text("Locked in")).to_be_visible()
        assert lesson.teacher.view.scene.phase == "round"
        await expect(wall.get_by_text("Waiting for a slow connection")).to_be_visible()
        await expect(wall.locator(".toast")).to_have_count(0)


@pytest.mark.long
async def test_the_wall_and_the_teachers_page_say_when_they_stall(lesson, devices):
    async with WifiLink(lesson.server.port) as link:
        url, token = f"http://localhost:{link.port}", lesson.teacher.welcome.token
        pages = {
            "screen": await devices.open(f"{url}/screen?room={lesson.code}#screen={token}"),
            "teacher": await devices.open(
                f"{url}/teacher?room={lesson.code}#key={lesson.server.key}"
            ),
        }
        for name, page in pages.items():
            await expect(page.get_by_text(lesson.code).first).to_be_visible()
            link.stall(3)
            await expect(page.get_by_text("Waiting for the connection")).to_be_visible()
            await inspect(page, f"{name}-stalled")
            await expect(page.locator(".toast")).to_have_count(0)


@pytest.mark.long
def test_the_benchmark_finds_every_stalled_move_counted():
    figures = stalls.measure(quick=True)
    assert [each for name, each in figures.items() if name.endswith("percent")] == [100] * 3
    assert figures["stall_notice_max_ms"] < float("inf")
