"""Air Art's pages when the teacher steps in, or a pupil's device gets in the way."""

from playwright.async_api import expect

from benchmarks.local_server import LocalServer
from game_rules.games.air_art.actions import Begin, Blank
from game_rules.protocol.commands import Act, MakeTeams
from tests.clients.web.test_classroom import guessing_page
from tests.support.browser import LAN_NAME, PHONE, click, guess, inspect
from tests.support.sockets import is_drawing, until

KEYBOARD_UP = {"width": 360, "height": 330}


async def test_a_race_is_moderated_with_no_answer_on_the_wall(lesson, devices):
    pupils = await lesson.join(*(f"Maximiliana{letter}" for letter in "abcdefghijkl"))
    teacher = await devices.teacher(lesson)
    await lesson.start(mode="race", rounds=1, turn_seconds=300)
    await until(lesson.teacher, is_drawing)
    guesser = next(each for each in pupils if each.view.stage.guessing.part == "guesser")
    miss = "duck" if lesson.prompt != "duck" else "lion"
    for text in (miss, "you smell", lesson.prompt + "x", lesson.prompt):
        await lesson.guess(guesser, text)

    await click(teacher, "Boards and guesses")
    dialog = teacher.get_by_role("dialog")
    guesses = dialog.get_by_role("log")
    await expect(guesses).to_contain_text("got it!")
    for secret in (lesson.prompt, "you smell"):
        await expect(guesses.locator("bdi:not(.who)", has_text=secret)).to_have_count(0)
    await dialog.get_by_role("button", name="Hold to peek").hover()
    await teacher.mouse.down()
    await expect(guesses).to_contain_text("you smell")
    await teacher.mouse.up()

    red = dialog.get_by_role("listitem", name="Red")
    await red.get_by_role("button", name="Wrote the word").dblclick()
    await expect(red).to_contain_text("This drawing is hidden.")
    await inspect(teacher, "teacher-board-voided")
    await red.get_by_role("button", name="Undo").click()
    await expect(red.locator("canvas")).to_be_visible()
    await click(teacher, "Take down")
    await expect(guesses).not_to_contain_text(miss)

    await teacher.keyboard.press("Escape")
    await lesson.control("skip")
    await lesson.control("pause")
    await inspect(teacher, "teacher-gallery-names")
    for name in await teacher.locator(".caption bdi").all():
        assert await name.evaluate("name => name.scrollWidth <= name.clientWidth")


async def test_a_team_is_told_at_once_that_its_board_is_void(lesson, devices):
    await lesson.teacher.send(MakeTeams(teams=2))
    pages = [await devices.pupil(lesson, name, PHONE) for name in ("Ada", "Ben", "Cy", "Di")]
    teacher = await devices.teacher(lesson)
    await lesson.start(mode="race", rounds=1, turn_seconds=300)
    await until(lesson.teacher, is_drawing)
    teams = [seat.team for seat in lesson.teacher.view.seats]
    reds = [page for page, team in zip(pages, teams, strict=True) if team == 0]
    blues = [page for page in pages if page not in reds]
    assert len(reds) == 2
    means_to_play = ".guess-box, .drawable"
    lane = teacher.locator(".race li").first

    await click(teacher, "Boards and guesses")
    red = teacher.get_by_role("dialog").get_by_role("listitem", name="Red")
    await red.get_by_role("button", name="Wrote the word").click()
    await expect(lane.locator("strong")).to_have_text("Void")
    for page in reds:
        await expect(page.get_by_role("heading", level=1)).to_have_text(
            "This round does not count."
        )
        await expect(page.locator(means_to_play)).to_have_count(0)
    for page in blues:
        await expect(page.locator(means_to_play)).to_be_visible()

    await red.get_by_role("button", name="Undo").click()
    await expect(lane.locator("strong")).to_have_text("0/1")
    for page in reds:
        await expect(page.locator(means_to_play)).to_be_visible()
        await expect(page.get_by_text("This round does not count.")).to_have_count(0)


async def test_the_board_and_guess_box_fit_above_a_keyboard(lesson, devices):
    page = await guessing_page(lesson, devices, bank="medium", computer=True)
    await page.set_viewport_size(KEYBOARD_UP)
    await guess(page, "zzz")
    for part in (".headline", ".canvas", ".guess-box", ".guesses p"):
        await expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert (await page.locator(".canvas").bounding_box())["height"] > 100


async def test_a_double_tap_on_a_choice_acts_once(lesson, devices):
    page = await guessing_page(lesson, devices, turn_seconds=1, multiple_choice=True)
    choice = page.get_by_role("button", name=lesson.prompt)
    await choice.first.evaluate("button => { button.click(); button.click(); }")
    await expect(page.locator(".prompt")).to_be_visible()
    await expect(page.locator(".toast")).to_have_count(0, timeout=1_000)


async def test_the_turn_waits_for_an_artist_at_the_certificate_warning(tmp_path, lessons, devices):
    with LocalServer(tmp_path / "data", "--hostname", LAN_NAME) as server:
        lesson = await lessons.open(server)
        artist = await devices.pupil(lesson, "Sam", PHONE, url=f"http://{LAN_NAME}:{server.port}")
        teacher = await devices.teacher(lesson)
        await lesson.start(computer=True, turn_seconds=300)
        await until(lesson.teacher, is_drawing)
        await lesson.teacher.send(Blank(board=0))
        await expect(artist.get_by_text("blanked your board")).to_be_visible()

        await click(artist, "Use my camera")
        secure = await artist.get_by_role("dialog").get_by_role("link").get_attribute("href")
        await expect(teacher.get_by_text("while Sam starts a camera")).to_be_visible()
        await artist.goto("about:blank")
        await until(lesson.teacher, lambda view: view.stage.guessing.boards[0].artist_dropped)
        await inspect(teacher, "teacher-camera-wait")
        await artist.goto(secure)
        await expect(teacher.get_by_text("while Sam starts a camera")).to_have_count(0)
        await expect(artist.get_by_text("Your turn! Draw:")).to_be_visible()


async def test_the_computer_gives_the_bank_back_and_a_late_call_scores(lesson, devices):
    teacher = await devices.teacher(lesson)
    await click(teacher, "Settings")
    await teacher.get_by_label("Hard ideas").click()
    await expect(teacher.get_by_label("Hard ideas")).to_be_checked()
    for bank in ("The computer's 50 words", "Hard ideas"):
        await teacher.get_by_label("The computer guesses too").click()
        await expect(teacher.get_by_label(bank)).to_be_checked()
    await teacher.keyboard.press("Escape")

    await lesson.start(one_camera=True, turn_seconds=1)
    await lesson.teacher.send(Act(round=1, action=Begin()))
    await expect(teacher.get_by_text("It was")).to_be_visible()
    await click(teacher, "Team Blue got it!")
    await expect(teacher.get_by_role("heading", level=1)).to_contain_text("Team Blue got it!")
    await lesson.control("pause")
    await teacher.get_by_role("button", name="Wrote the word").dblclick()
    await expect(teacher.get_by_text("This round does not count.")).to_be_visible()
    await inspect(teacher, "teacher-one-camera-voided")
    await click(teacher, "Undo")
    await expect(teacher.get_by_role("heading", level=1)).to_contain_text("Team Blue got it!")
