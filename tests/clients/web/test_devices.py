"""What a page does differently for the device that it is on."""

import asyncio

import pytest
from playwright.async_api import expect

from benchmarks.local_server import LocalServer
from tests.support.browser import IOS_CHROME, LAN_NAME, PHOTOS_OF_COUNTS, click, inspect, photo_film

WAKE_LOCKS = """
  window.held = 0;
  navigator.wakeLock.request = async () => (held++, { release: async () => held-- });
  window.show = (visible) => {
    Object.defineProperty(document, "hidden", { value: !visible, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  };
"""
PRETEND = "value => Object.defineProperty(navigator, 'userAgent', { value, configurable: true })"
LAST_BUTTONS = {
    "Chrome/140.0.0.0 Safari/537.36": f"Proceed to {LAN_NAME}",
    IOS_CHROME: f"Proceed to {LAN_NAME}",
    "Chrome/140.0.0.0 Safari/537.36 Edg/140.0.0.0": f"Continue to {LAN_NAME}",
    "Gecko/20100101 Firefox/140.0": "Accept the Risk and Continue",
    "FxiOS/140.0 Mobile/15E148 Safari/605.1.15": "Visit site anyway",
    "Version/18.0 Safari/605.1.15": "Visit Website",
}


async def test_a_screen_is_kept_awake_for_as_long_as_it_shows_a_lesson(lesson, devices):
    wall = await devices.teacher(lesson, script=WAKE_LOCKS)
    await wall.wait_for_function("() => held === 1")
    for visible in (False, True):
        await wall.evaluate("visible => show(visible)", visible)
        await wall.wait_for_function("wanted => held === wanted", arg=int(visible))
    await lesson.control("end_lesson")
    await wall.wait_for_function("() => held === 0")


async def test_a_pupil_is_told_the_buttons_on_their_own_browsers_warning(
    tmp_path, lessons, devices
):
    with LocalServer(tmp_path / "data", "--hostname", LAN_NAME) as server:
        lesson = await lessons.open(server)
        page = await devices.pupil(lesson, "Sam", url=f"http://{LAN_NAME}:{server.port}")
        for agent, button in LAST_BUTTONS.items():
            await page.keyboard.press("Escape")
            await page.evaluate(PRETEND, agent)
            await click(page, "Use my camera")
            await expect(page.locator(".warning-picture span").last).to_contain_text(button)
        await inspect(page, "pupil-https-safari")


@pytest.mark.long
@pytest.mark.timeout(300)
async def test_the_tracker_starts_for_chrome_on_ios(real_data, tmp_path, lesson, devices_with):
    film = photo_film(tmp_path / "hand.mjpeg", real_data / "hands/photos" / PHOTOS_OF_COUNTS[5])
    devices = await devices_with(film, f"--user-agent={IOS_CHROME}")
    page = await devices.pupil(lesson, "Sam")
    await click(page, "Use my camera")
    await expect(page.get_by_text("I can see your hand")).to_be_visible(timeout=200_000)
    assert await page.workers[0].evaluate("navigator.userAgent") == IOS_CHROME


async def test_on_windows_the_firewall_is_explained_and_the_owner_quits_from_the_page(
    own_server, lessons, devices
):
    lesson = await lessons.open(own_server)
    page = await devices.teacher(lesson, script=f"({PRETEND})('Windows NT 10.0')")
    await expect(page.get_by_text("Windows may be asking")).to_be_visible()
    await inspect(page, "teacher-firewall")
    await click(page, "Got it")
    await expect(page.get_by_text("Windows may be asking")).to_have_count(0)

    url, key = (
        f"https://localhost:{own_server.https_port}/api/quit",
        {"authorization": f"Bearer {own_server.key}"},
    )
    assert (await page.request.post(url)).status == 401
    from_afar = page.request.post(url, headers=key | {"x-forwarded-for": "192.0.2.7"})
    assert (await (await from_afar).json())["code"] == "not_allowed"

    await click(page, "More")
    await click(page, "Quit Handplay")
    await expect(page.get_by_text("Handplay has stopped")).to_be_visible()
    assert await asyncio.to_thread(own_server.process.wait, 30) == 0
    await inspect(page, "teacher-quit")
