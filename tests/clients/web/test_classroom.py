"""What goes wrong on the pages in a real lesson."""

from playwright.async_api import expect

from benchmarks.local_server import LocalServer
from game_rules.protocol.commands import Camera
from game_rules.protocol.frames import Pointer
from tests.support.browser import (
    LAN_NAME,
    PHONE,
    click,
    draw,
    guess,
    inked_pixels,
    wait_for_ink,
)
from tests.support.sockets import is_drawing, until

MARKUP = "<img src=x onerror=alert(1)>"


async def guessing_page(lesson, devices, name="Sam", **settings):
    """A page that is sure to guess, since only the other pupil has a camera to draw with."""
    (artist,) = await lesson.join("Artist")
    await artist.send(Camera(on=True))
    page = await devices.pupil(lesson, name)
    await lesson.start(camera_only=True, **settings)
    return page


def typed(lesson):
    return [each.text for each in lesson.teacher.view.stage.guessing.raw_guesses]


async def test_typing_survives_an_input_method_the_rate_limit_and_a_reload(lesson, devices):
    page = await guessing_page(lesson, devices, rounds=1)
    await until(lesson.teacher, is_drawing)
    await expect(page.get_by_role("button", name="Guess", exact=True)).to_be_enabled()
    box, cdp = page.get_by_label("Type your guess"), await page.context.new_cdp_session(page)
    await box.focus()
    await cdp.send(
        "Input.imeSetComposition", {"text": "きり", "selectionStart": 2, "selectionEnd": 2}
    )
    enter = {"key": "Enter", "code": "Enter", "windowsVirtualKeyCode": 229, "text": "\r"}
    await cdp.send("Input.dispatchKeyEvent", {"type": "keyDown", **enter})
    await cdp.send("Input.insertText", {"text": "きりん"})
    await page.keyboard.press("Enter")
    await until(lesson.teacher, lambda view: view.stage.guessing.raw_guesses)
    assert typed(lesson) == ["きりん"]

    await box.evaluate(
        "(box, all) => all.forEach((text) => { box.value = text; box.form.requestSubmit(); })",
        [*"12345", lesson.prompt],
    )
    await expect(page.get_by_text("Not so fast!")).to_be_visible()
    await expect(box).to_have_value(lesson.prompt)

    await page.reload()
    await page.wait_for_timeout(5_000)
    await guess(page, lesson.prompt)
    await expect(page.get_by_text("points!")).to_be_visible()
    assert len(lesson.teacher.view.seats) == 2


async def test_a_guess_typed_while_the_wifi_is_down_arrives_afterwards(lesson, devices):
    page = await guessing_page(lesson, devices)
    links, wifi = [], {"up": True}

    async def router(socket):
        if wifi["up"]:
            socket.connect_to_server()
            links.append(socket)
        else:
            await socket.close()

    await page.route_web_socket("**/socket/*", router)
    await page.reload()
    await expect(page.get_by_role("button", name="Guess", exact=True)).to_be_enabled()
    wifi["up"] = False
    await links[-1].close()
    await expect(page.get_by_text("Connection lost")).to_be_visible()
    await guess(page, lesson.prompt)
    await expect(page.get_by_role("log")).to_have_text(f"You{lesson.prompt}Sending…")
    wifi["up"] = True
    await expect(page.get_by_text("points!")).to_be_visible()
    await expect(page.get_by_text("Sending…")).to_have_count(0)
    assert typed(lesson) == [lesson.prompt]


async def test_markup_as_a_name_guess_or_prompt_is_plain_text_on_every_page(
    tmp_path, lessons, devices
):
    (tmp_path / "data/prompts").mkdir(parents=True)
    (tmp_path / "data/prompts/own.txt").write_text("<b>=1+1</b>")
    with LocalServer(tmp_path / "data") as server:
        lesson = await lessons.open(server)
        pupil = await guessing_page(
            lesson, devices, MARKUP, bank="own", guesses_on_screen=True, share_any_guess=True
        )
        pages = [pupil, await devices.screen(lesson), await devices.teacher(lesson)]
        await guess(pupil, MARKUP)
        for page in pages:
            await expect(page.get_by_text(MARKUP)).to_have_count(2)
        await lesson.control("skip")
        for page in pages:
            await expect(page.get_by_text("<b>=1+1</b>")).to_be_visible()
            await expect(page.locator("img[src=x]")).to_have_count(0)


async def test_the_drawing_stays_when_a_phone_is_rotated_or_zoomed(lesson, devices):
    page = await devices.pupil(lesson, "Sam", PHONE)
    await click(page, "Practise drawing")
    await draw(page, (0.5, 0.5))
    await wait_for_ink(page)
    before = await inked_pixels(page)
    await page.set_viewport_size({"width": 640, "height": 360})
    cdp = await page.context.new_cdp_session(page)
    await cdp.send("Emulation.setPageScaleFactor", {"pageScaleFactor": 2})
    await page.screenshot()
    assert await inked_pixels(page) == before


async def test_the_board_takes_a_finger_and_the_keyboard(lesson, devices):
    page = await devices.pupil(lesson, "Sam", PHONE)
    await click(page, "Practise drawing")
    box = await page.get_by_role("application").bounding_box()
    cdp = await page.context.new_cdp_session(page)
    finger = [{"x": box["x"] + 50, "y": box["y"] + 50}]
    await cdp.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": finger})
    await cdp.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    await wait_for_ink(page)

    await click(page, "Undo")
    await wait_for_ink(page, present=False)
    for key in ("Space", "ArrowRight", "Space"):
        await page.get_by_role("application").press(key)
    await wait_for_ink(page)


async def test_renaming_blanking_and_readmitting_from_the_teacher_page(lesson, devices):
    pupils = await lesson.join("Ana", "Ben")
    teacher, screen = await devices.teacher(lesson), await devices.screen(lesson)
    await click(teacher, "Start Air Art")
    page = await devices.pupil(lesson, "Cheeky")
    await expect(teacher.get_by_text("Cheeky has joined Team Red.")).to_be_visible()

    artist, _ = await lesson.cast(pupils)
    await artist.send(Pointer(0.5, 0.5, True).encode())
    await wait_for_ink(screen)
    await click(teacher, "Blank")
    await wait_for_ink(screen, present=False)

    await click(teacher, "Class")
    await click(teacher, "Give Cheeky a made-up name")
    await expect(page.get_by_text("Cheeky")).to_have_count(0)
    await teacher.get_by_label("Select").nth(2).check()
    await click(teacher, "Remove 1")
    await expect(page.get_by_text("taken you out of the room")).to_be_visible()
    await click(teacher, "Give a pass")
    readmit_pass = await teacher.get_by_text("Their pass").inner_text()
    await click(page, "My teacher gave me a pass")
    await page.get_by_label("Pass from your teacher").fill(readmit_pass.split()[-1])
    await click(page, "Join")
    await expect(page.locator(".seated > header")).to_contain_text("Red")


async def test_the_join_check_changes_the_address_on_the_screen(tmp_path, lessons, devices):
    with LocalServer(tmp_path / "data", "--hostname", "vpn.test", "--hostname", LAN_NAME) as server:
        lesson = await lessons.open(server)
        teacher, screen = await devices.teacher(lesson), await devices.screen(lesson)
        await expect(screen.get_by_text(f"vpn.test:{server.port}")).to_be_visible()
        await click(teacher, "Can't join?")
        await expect(teacher.get_by_text("hotspot")).to_be_visible()
        await teacher.get_by_label(LAN_NAME).click()
        await expect(screen.get_by_text(f"{LAN_NAME}:{server.port}")).to_be_visible()

        requests = []
        exposed = await devices.open("about:blank")
        exposed.on("request", lambda request: requests.append(request.url))
        await exposed.goto(f"http://{LAN_NAME}:{server.port}/teacher#key={server.key}")
        await expect(exposed.get_by_text("needs localhost or HTTPS")).to_be_visible()
        assert not [url for url in requests if "/api/" in url]
