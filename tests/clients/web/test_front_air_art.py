"""Air Art at the front of the class, from the prompt to the desk."""

from itertools import islice

import av
import pytest
from PIL import ImageChops, ImageOps
from playwright.async_api import expect

from game_rules.games.air_art.settings import AirArtSettings
from game_rules.protocol.commands import Configure, MakeTeams
from server.log.verify import verify_store
from tests.server.privacy.test_erasing import rows_of
from tests.support.browser import click, draw, inspect, wait_for_ink
from tests.support.front_pages import (
    TRACKER_PATIENCE_MS,
    holding_up,
    show,
    start_at_front,
)

PINCHING_FRAME = 320
PICTURE_PX_IN_A_BOARD = 528


async def centre_of(locator):
    box = await locator.bounding_box()
    return complex(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


async def moved_onto(page, picture, button):
    """The picture, which is before the camera, with its hand where the cursor is on the button."""
    await expect(page.locator(".cursor")).to_be_visible(timeout=TRACKER_PATIENCE_MS)
    gap = await centre_of(button) - await centre_of(page.locator(".cursor"))
    gap *= PICTURE_PX_IN_A_BOARD / (await page.locator(".canvas").bounding_box())["width"]
    return ImageChops.offset(picture, -round(gap.real), round(gap.imag))


@pytest.mark.long
@pytest.mark.timeout(300)
async def test_an_artist_reads_the_wall_draws_and_undoes_from_the_air(
    real_data, own_server, lessons, devices
):
    lesson = await lessons.open(own_server)
    await lesson.teacher.send(MakeTeams(teams=2))
    await lesson.teacher.send(Configure(settings=AirArtSettings(rounds=2, turn_seconds=300)))
    pointing = holding_up(real_data, 1)
    with av.open(real_data / "hands/video/human_hand_video.mp4") as video:
        frame = next(islice(video.decode(video=0), PINCHING_FRAME, None))
    pinching = ImageOps.pad(frame.to_image(), pointing.size)
    wall = await start_at_front(devices, lesson, "Air Art", pointing)

    showing = wall.locator(".showing")
    order = "Everyone but Team Red's artist, close your eyes!"
    await expect(showing).to_contain_text(order, timeout=TRACKER_PATIENCE_MS)
    await expect(showing.locator(".prompt")).to_have_text(lesson.prompt)
    await expect(showing).to_have_count(0)
    await expect(wall.locator(".artist-picture video")).to_be_visible()
    buttons = wall.locator(".air-button")
    on_undo = await moved_onto(wall, pointing, buttons.filter(has_text="Undo"))
    on_red = await moved_onto(wall, pointing, buttons.nth(1))

    await show(wall, on_red)
    red = wall.locator(".toolbar").get_by_label("Red")
    await expect(red).to_have_attribute("aria-pressed", "true", timeout=TRACKER_PATIENCE_MS)
    await draw(wall, (0.3, 0.8), (0.5, 0.2), (0.7, 0.8))
    await wait_for_ink(wall)
    await show(wall, on_undo)
    await wait_for_ink(wall, present=False, timeout_ms=TRACKER_PATIENCE_MS)
    await show(wall, pinching)
    await wait_for_ink(wall, timeout_ms=TRACKER_PATIENCE_MS)
    await inspect(wall, "teacher-front-air-art")
    await click(wall, "Team Blue got it!")
    await expect(wall.get_by_role("heading", level=1)).to_contain_text("Team Blue got it!")
    for _ in range(3):  # The answer, Blue's turn, and its answer.
        await lesson.control("skip")
    await expect(wall.locator(".podium h1")).to_contain_text("Blue")

    await wall.goto(f"{own_server.url}/desk?room={lesson.code}&round=1")
    await expect(wall.get_by_role("img", name="Drawn by Team Red")).to_be_visible()
    rows = [row for row in rows_of(own_server.folder) if row["round"] == "1"]
    assert [(row["team"], row["outcome"]) for row in rows] == [
        ("Red", "missed"),
        ("Red", "drew"),
        ("Blue", "guessed"),
    ]
    assert verify_store(own_server.folder.evidence).replayed == 2
