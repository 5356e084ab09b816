"""A class with one laptop: the set-up, calling pupils up, and the podium."""

import httpx
import pytest
from PIL import Image
from playwright.async_api import expect

from game_rules.protocol.commands import Adjust, MakeTeams
from tests.support.browser import click, inspect
from tests.support.front_pages import (
    CANVAS_CAMERA,
    PROJECTOR,
    TRACKER_PATIENCE_MS,
    holding_up,
    round_begins,
    show,
    start_at_front,
)
from tests.support.sockets import until

NAMES = ["Ada Lovelace", "Ben Okri", "Cai Lun", "Dora Maar", "Eva Hesse"]
TWO_CAMERAS = """
  navigator.mediaDevices.enumerateDevices = async () =>
    ["Lid", "Tripod"].map((label) => ({ kind: "videoinput", deviceId: label, label }));
"""
REFUSED_CAMERA = """
  navigator.mediaDevices.getUserMedia = async () => {
    throw new DOMException("", "NotAllowedError");
  };
"""


async def choose_class(lesson, names):
    headers = {"authorization": f"Bearer {lesson.server.key}"}
    api = httpx.AsyncClient(base_url=f"{lesson.server.url}/api", headers=headers, trust_env=False)
    async with api:
        rows = [{"name": name} for name in names]
        kept = await api.post("lists/classes", json={"name": lesson.code, "rows": rows})
        await api.put(f"rooms/{lesson.code}/class", json={"id": kept.json()["id"]})


@pytest.mark.timeout(300)
async def test_three_clicks_call_pupils_up_by_name(real_data, lesson, devices):
    await choose_class(lesson, NAMES)
    await lesson.teacher.send(MakeTeams(teams=2, shuffle=False))
    screen = await devices.screen(lesson, PROJECTOR)
    teacher = await start_at_front(devices, lesson, "Finger Maths", holding_up(real_data, 3, None))
    await until(lesson.teacher, lambda view: view.scene.front)
    left, right = (lane.name for lane in lesson.teacher.view.scene.front.lanes)
    for page in (teacher, screen):
        await expect(page.locator(".lane bdi")).to_have_text([left, right])
        readings = page.locator(".lane-reading")
        await expect(readings).to_have_text(["3", "Hand up!"], timeout=TRACKER_PATIENCE_MS)
        await expect(page.get_by_text("Paused")).to_have_count(0)
    assert {left, right} < {name.split()[0] for name in NAMES}
    await expect(screen.locator("video")).to_have_count(0)
    await inspect(teacher, "teacher-calling-up")
    await inspect(screen, "screen-calling-up")

    await click(teacher, f"Not here: {right}")
    await expect(teacher.locator(".lane bdi").last).not_to_have_text(right)
    await click(teacher, "Class")
    await expect(teacher.get_by_label("Excused").and_(teacher.locator(":checked"))).to_have_count(1)
    for words in ("offline", "New device"):
        await expect(teacher.get_by_text(words)).to_have_count(0)

    phone = await devices.teacher(lesson, script=CANVAS_CAMERA)
    await teacher.reload()
    await expect(teacher.get_by_role("button", name="Go", exact=True)).to_be_visible()
    await show(teacher, holding_up(real_data, 3, 5))
    await round_begins(teacher)
    assert await phone.evaluate("streams.length") == 0

    await lesson.control("end_game")
    await click(teacher, "Next game")
    await teacher.wait_for_function("() => streams.every((stream) => !stream.active)")


async def test_the_set_up_checks_the_light_and_remembers_the_camera(lesson, devices):
    no_tracker = "window.Worker = class { postMessage() {} terminate() {} };"
    script = CANVAS_CAMERA + TWO_CAMERAS + no_tracker
    teacher = await devices.teacher(lesson, PROJECTOR, script=script)
    await click(teacher, "Play with one laptop")
    for colour, words in (("#111", "too dark"), ("#fff", "too bright"), ("#888", "light is good")):
        await show(teacher, Image.new("RGB", (16, 9), colour))
        await expect(teacher.get_by_text(words)).to_be_visible()
    await teacher.get_by_label("Which camera").select_option("Tripod")
    await inspect(teacher, "teacher-front-set-up")
    await click(teacher, "Close")
    await teacher.wait_for_function("() => streams.every((stream) => !stream.active)")

    await teacher.reload()
    await click(teacher, "Play with one laptop")
    await teacher.wait_for_function("() => streams[0]?.wanted.video.deviceId.exact === 'Tripod'")


async def test_with_a_refused_camera_the_teams_play_without_one(lesson, devices):
    teacher = await devices.teacher(lesson, PROJECTOR, script=REFUSED_CAMERA)
    await click(teacher, "Play with one laptop")
    await expect(teacher.get_by_text("The camera is blocked")).to_be_visible()
    await expect(teacher.get_by_text("you tap the teams")).to_be_visible()
    await inspect(teacher, "teacher-front-no-camera")
    await teacher.get_by_role("button", name="Finger Maths").click()
    await click(teacher, "Play without a camera")
    await until(lesson.teacher, lambda view: view.scene.front and not view.scene.pause)
    seat = lesson.teacher.view.scene.front.lanes[0].seat
    await lesson.teacher.send(Adjust(seat=seat, points=100, note="Quick"))
    await lesson.control("end_game")
    await expect(teacher.get_by_text("Team Red wins!")).to_be_visible()
    await expect(teacher.get_by_text("Star players")).to_have_count(0)

    await click(teacher, "Play again")
    await until(lesson.teacher, lambda view: view.scene.round and view.scene.round.id == 2)
    assert not lesson.teacher.view.scene.front.camera
    pupil = await devices.pupil(lesson, "Zoë")
    await expect(pupil.get_by_text("Watch the front!")).to_be_visible()
    await inspect(pupil, "pupil-watch-the-front")
