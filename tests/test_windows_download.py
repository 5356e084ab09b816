"""Builds the download for Windows, and does with it under Wine what a teacher would."""

import asyncio
import io
import os
import subprocess
import zipfile
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random

import httpx
import openpyxl
import pytest
from playwright.async_api import async_playwright, expect

from benchmarks.local_server import LocalServer
from clients.games.all_games import GAMES
from clients.simulated.classroom import Classroom
from clients.simulated.pupil import take_part
from tests.support.browser import Devices, click, draw, guess, launch, wait_for_ink
from tests.support.sockets import is_drawing, read_csv, until
from tests.support.wine import Wine

pytestmark = [pytest.mark.long, pytest.mark.timeout(1800)]

PACKAGE = Path(__file__).parents[1] / "scripts/package"
# Stands in for the default browser, and notes each page that it is asked to open.
BROWSER = """import sys
with open("C:/opened.txt", "a") as pages:
    print(sys.argv[1], file=pages)
"""


@pytest.fixture
def download(tmp_path):
    """HANDPLAY_WINDOWS_ZIP names one that is already built, to test before publishing it."""
    if built := os.environ.get("HANDPLAY_WINDOWS_ZIP"):
        return Path(built)
    subprocess.run([PACKAGE, "windows", "-o", tmp_path / "handplay.zip"], check=True)
    return tmp_path / "handplay.zip"


class Laptop:
    def __init__(self, wine, download):
        self.wine, self._download = wine, download
        (home,) = (each for each in (wine.drive_c / "users").iterdir() if each.name != "Public")
        self.server = LocalServer(home / "AppData/Local/handplay")  # For its folder and ports.
        (wine.drive_c / "browser.py").write_text(BROWSER)

    def unzip(self, place):
        with zipfile.ZipFile(self._download) as zipped:
            zipped.extractall(place)
        self.folder = place / "Handplay"
        python = self.wine.windows_path(self.folder / "program/python.exe")
        self.wine.environment["BROWSER"] = f'"{python}" C:/browser.py %s'

    async def double_click(self, script, *arguments):
        return await asyncio.to_thread(self.wine.double_click, self.folder / script, *arguments)

    async def start(self):
        ports = ("--port", self.server.port, "--https-port", self.server.https_port)
        return await self.double_click("Start Handplay.cmd", "--host", "127.0.0.1", *ports)

    async def page_opened_by_starting(self):
        (opened := self.wine.drive_c / "opened.txt").unlink(missing_ok=True)
        status, window = await self.start()
        assert status == 0, window
        assert self.server.key not in window
        return opened.read_text().strip()

    async def command(self, *arguments):
        status, window = await self.double_click("program/handplay.cmd", *arguments)
        assert status == 0, window
        return window


@asynccontextmanager
async def chromium():
    async with async_playwright() as playwright, await launch(playwright) as browser:
        devices = Devices(browser)
        yield devices
        assert not devices.faults


async def test_a_teachers_week_with_the_download(download, tmp_path, lessons):
    """One test, since each step needs the one before it, and the zip takes minutes to build."""
    check_contents(download)
    with Wine(tmp_path / "wine") as wine:
        laptop = Laptop(wine, download)
        await click_without_unzipping(wine, download)
        laptop.unzip(wine.drive_c / "Mes élèves & co (1)")
        async with chromium() as devices:
            link = await laptop.page_opened_by_starting()
            teacher = await devices.open(link)
            await expect(teacher.get_by_role("navigation")).to_be_visible()
            assert await laptop.page_opened_by_starting() == link
            lesson = await lessons.attend(laptop.server, teacher.url.split("room=")[1])
            zoe = await devices.pupil(lesson, "Zoë")
            await start_the_tracker(zoe)
            await draw_and_guess(lesson, zoe, teacher)
            await play_each_game(lesson, zoe, teacher)
            before = read_csv(await lesson.log())

            wine.switch_off()
            await expect(zoe.get_by_text("Connection lost")).to_be_visible()
            laptop.unzip(wine.add_drive("E") / "Nouvelle version")
            assert await laptop.page_opened_by_starting() == link
            lesson = await lessons.attend(laptop.server, lesson.code)
            await until(lesson.teacher, lambda view: view.seats[0].connected)
            assert read_csv(await lesson.log()) == before
            await play(lesson, zoe, teacher, list(GAMES)[-1])

            await fetch_everything(lesson)
            await laptop.command("simulate", "--players", 3, "--rounds", 1, "--seconds", 1)
            await train_in_the_lab(laptop.server)
            await click(teacher, "More")
            await click(teacher, "Quit Handplay")
            await expect(teacher.get_by_text("Handplay has stopped")).to_be_visible()
        await asyncio.to_thread(wine.wait_until_idle)
        assert not laptop.server.folder.evidence.with_suffix(".sqlite3-wal").exists()
        assert "Traceback" not in (laptop.server.folder.path / "messages.txt").read_text()
        assert "Zoë" in await laptop.command("export")
        await laptop.command("verify")
        await carry_the_data_on_the_stick(laptop)


def check_contents(download):
    assert download.stat().st_size <= 100_000_000
    with zipfile.ZipFile(download) as zipped:
        names, licences = zipped.namelist(), zipped.read("Handplay/Licences.txt").decode()
    assert max(map(len, names)) < 160, "Windows stops at 260, with the folders above"
    assert len({name.lower() for name in names}) == len(names)
    for part in ("python 3.", "openssl ", "numpy ", "pyserial ", "MediaPipe", "Preact", "Fredoka"):
        assert part in licences


async def click_without_unzipping(wine, download):
    """File Explorer then extracts that one file."""
    with zipfile.ZipFile(download) as zipped:
        alone = zipped.extract("Handplay/Start Handplay.cmd", wine.drive_c / "Temp")
    _, window = await asyncio.to_thread(wine.double_click, Path(alone))
    assert "Extract All" in window


async def draw_and_guess(lesson, page, wall):
    (friend,) = await lesson.join("Łucja")
    await lesson.start(rounds=2, turn_seconds=120)
    for turn in (1, 2):
        await until(
            friend, lambda view, turn=turn: is_drawing(view) and view.scene.round.number == turn
        )
        if friend.view.stage.guessing.part == "artist":
            await guess(page, lesson.prompt)
        else:
            await expect(page.get_by_text(lesson.prompt, exact=True)).to_be_visible()
            await draw(page, (0.2, 0.2), (0.8, 0.8))
            await wait_for_ink(wall)
            await lesson.guess(friend, lesson.prompt)
    await until(lesson.teacher, lambda view: view.scene.phase == "podium")
    outcomes = [row["outcome"] for row in read_csv(await lesson.log()) if row["player"] == "Zoë"]
    assert sorted(outcomes) == ["drew", "guessed"]


async def play_each_game(lesson, page, wall):
    for game in GAMES:
        await play(lesson, page, wall, game)
    rows = [row for row in read_csv(await lesson.log()) if row["player"] == "Zoë"]
    assert {row["game"] for row in rows} == set(GAMES)
    assert "scissors" in {row["move"] for row in rows}
    assert "3" in {row["first_try"] for row in rows}


async def play(lesson, page, wall, game):
    """With simulated classmates. The page's pupil presses 3, which is also scissors."""
    classmates, answers = await lesson.join("", ""), {}
    playing = [
        asyncio.create_task(take_part(p, answers, Random(n))) for n, p in enumerate(classmates)
    ]
    playing.append(asyncio.create_task(keep_pressing(page, "3")))
    afterwards = page.get_by_role("button", name="Save my rounds")
    try:
        await asyncio.gather(
            expect(afterwards).to_be_hidden(),
            expect(wall.locator(".round-count")).not_to_be_empty(),
            Classroom(lesson.code, lesson.teacher, classmates).play(GAMES[game].settings(1, 5)),
        )
    finally:
        for task in playing:
            task.cancel()
    await expect(wall.get_by_role("button", name="Next game")).to_be_visible()
    await expect(afterwards).to_be_visible()


async def keep_pressing(page, key):
    while True:
        await page.keyboard.press(key)
        await asyncio.sleep(0.2)


async def start_the_tracker(page):
    await click(page, "Use my camera")
    await expect(page.get_by_text("Hold up your hand")).to_be_visible(timeout=200_000)
    await page.reload()  # Which turns the camera off.


async def fetch_everything(lesson):
    workbook = openpyxl.load_workbook(io.BytesIO(await lesson.log("xlsx")))
    assert any("Łucja" in row for sheet in workbook for row in sheet.values)
    assert "Łucja" in (await lesson.ask(f"export/html?room={lesson.code}")).text
    backup = (await lesson.ask("backup")).content
    assert "evidence.sqlite3" in zipfile.ZipFile(io.BytesIO(backup)).namelist()
    (lesson.server.folder.path.parent / "backup.zip").write_bytes(backup)
    assert (await lesson.ask("firmware/controller.hex")).text.startswith(":")


async def train_in_the_lab(server):
    key = {"authorization": f"Bearer {server.key}"}
    async with httpx.AsyncClient(
        base_url=server.url, headers=key, trust_env=False, timeout=60
    ) as http:
        (run,) = (await http.post("/lab/runs")).json()["runs"]
        while run["state"] in ("waiting", "training"):
            await asyncio.sleep(1)
            (run,) = (await http.get("/lab/bench")).json()["runs"]
    assert run["state"] == "done"
    assert run["accuracy"] > 0.9


async def carry_the_data_on_the_stick(laptop):
    """A restore goes there, and a start that fails says why, and is mended, with double-clicks."""
    (data := laptop.folder.parents[1] / "Handplay data").mkdir()
    backup = laptop.wine.windows_path(laptop.server.folder.path.parent / "backup.zip")
    _, window = await laptop.double_click("Tools/Restore a backup.cmd", backup)
    assert "Lessons: 1" in window

    log = bytearray((data / "evidence.sqlite3").read_bytes())
    log[4096:12288] = bytes(8192)
    (data / "evidence.sqlite3").write_bytes(log)
    status, window = await laptop.start()
    assert status == 1
    assert "damaged" in window
    assert "Press any key" in window
    _, window = await laptop.double_click("Tools/Rescue damaged data.cmd")
    assert "Handplay can start again" in window
