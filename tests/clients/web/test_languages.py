"""A device follows its browser's language, until it is given another."""

import httpx
import pytest
from playwright.async_api import expect

from benchmarks.local_server import LocalServer
from tests.support.browser import LAN_NAME, PHONE, click


@pytest.mark.parametrize(
    ("asked", "language"),
    [
        ({}, "en"),
        ({"headers": {"accept-language": "pl, de-AT;q=0.9, en;q=0.8"}}, "de"),
        ({"headers": {"accept-language": "fr", "cookie": "language=es"}}, "es"),
        ({"headers": {"cookie": "language=es"}, "params": {"language": "AR"}}, "ar"),
        ({"headers": {"accept-language": "*;;,-"}, "params": {"language": "../de"}}, "en"),
    ],
)
def test_a_page_comes_in_one_language(server, asked, language):
    page = httpx.get(server.url, trust_env=False, **asked).text
    assert f'<html lang="{language}" dir="{"rtl" if language == "ar" else "ltr"}">' in page
    assert ("Join the game" in page) == (language == "en")


def test_the_servers_errors_are_in_the_readers_language(server):
    headers = {"authorization": f"Bearer {server.key}", "accept-language": "de"}
    url = f"{server.url}/api/history/ZZZZZ"
    answer = httpx.get(url, headers=headers, trust_env=False, timeout=60)
    assert answer.json()["problem"].startswith("Im Protokoll gibt es keinen Raum ZZZZZ")


@pytest.fixture
async def lesson(tmp_path, lessons):
    with LocalServer(tmp_path / "data", "--hostname", LAN_NAME) as server:
        yield await lessons.open(server)


async def test_a_pupil_changes_language_and_loses_nothing(lesson, devices):
    url = lesson.server.url.replace("localhost", LAN_NAME)
    page = await devices.open(f"{url}/?room={lesson.code}", PHONE)
    await page.get_by_label("Your name").fill("Sam!")
    await click(page, "Language")
    await click(page, "العربية")
    await expect(page.locator("html")).to_have_attribute("dir", "rtl")
    await expect(page.get_by_label("اسمك")).to_have_value("Sam!")
    await click(page, "انضم")

    await click(page, "اللغة")
    await click(page, "Deutsch")
    await expect(page.get_by_role("heading", name="Du bist in Team")).to_be_visible()
    await page.reload()
    await click(page, "Meine Kamera nutzen")
    secure = await page.get_by_role("link", name="Los geht's").get_attribute("href")
    await page.context.clear_cookies()  # Some browsers keep each origin's cookies apart.
    await page.goto(secure.removesuffix("&camera"))
    await page.reload()
    await expect(page.get_by_role("heading", name="Du bist in Team")).to_be_visible()
    assert len(lesson.teacher.view.seats) == 1
