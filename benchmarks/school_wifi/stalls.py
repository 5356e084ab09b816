"""What becomes of a move that is made in time and then caught in a stall of 1 to 3 s.

python -m benchmarks.school_wifi.stalls [--quick] [--json]

Each pupil is a page in Chromium, over TLS, with a 150 ms round trip. The stall begins just before
the move is made and ends after the time is up. A simulated hand takes the tracker's place.
"""

import asyncio
import tempfile
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

import numpy as np
from playwright.async_api import Browser, Page

from benchmarks.chromium import chromium
from benchmarks.local_server import LocalServer
from benchmarks.reporting import run
from benchmarks.school_wifi.proxy import WifiLink
from benchmarks.school_wifi.pupil_page import blank_film, joined_page, show_hands
from clients.connecting import enter_room
from clients.connection import Connection
from clients.games.finger_maths.simulated_pupil import hands_showing, solve
from clients.simulated.classroom import open_room
from game_rules.games.air_art.settings import AirArtSettings
from game_rules.games.air_art.views import TurnView
from game_rules.games.finger_maths.settings import FingerMathsSettings
from game_rules.games.finger_maths.views import MathsView
from game_rules.hands.counter import HOLD_MS
from game_rules.protocol.commands import Configure, Control
from game_rules.protocol.game_types import GameSettings
from game_rules.protocol.messages import Teach
from game_rules.protocol.views import TeacherView

ROUND_TRIP_MS = 150
JITTER_MS = 20
STALL_BEFORE_END_MS = 700
MOVE_BEFORE_END_MS = 450
HELD_FRAMES = 15
"""A second's worth."""

type Results = defaultdict[str, list[float]]

_NOTE_NOTICES = """
  window.noticesMs = [];
  new MutationObserver((changes) => {
    if (changes.some((each) => [...each.addedNodes].some((node) => node.matches?.(".toast")))) {
      noticesMs.push(performance.timeOrigin + performance.now());
    }
  }).observe(document, { subtree: true, childList: true });
"""


class Pupil(NamedTuple):
    page: Page
    link: WifiLink
    seat: int


class Trial(NamedTuple):
    """One round, which is under way."""

    teacher: Connection
    stage: MathsView | TurnView
    ends_ms: int
    """On the server's clock."""
    stall_s: float

    async def until_left(self, left_ms: int) -> None:
        await asyncio.sleep((self.ends_ms - left_ms - self.teacher.server_ms()) / 1000)

    async def stall(self, pupils: Sequence[Pupil], results: Results) -> None:
        await self.until_left(STALL_BEFORE_END_MS)
        began_ms = time.time() * 1000
        for pupil in pupils:
            pupil.link.stall(self.stall_s)
        await self.teacher.until(lambda: self.teacher.view.scene.phase != "round")
        for pupil in pupils:
            noticed_ms = [ms for ms in await pupil.page.evaluate("noticesMs") if ms > began_ms]
            results["notice"].append(noticed_ms[0] - began_ms if noticed_ms else np.inf)

    def scored(self, pupil: Pupil) -> bool:
        view = self.teacher.view
        assert isinstance(view, TeacherView)
        return any(each.seat == pupil.seat and each.score.gained for each in view.seats)


@asynccontextmanager
async def _two_pupils(
    server: LocalServer, browser: Browser
) -> AsyncIterator[tuple[Connection, list[Pupil]]]:
    code = await open_room(server.url, server.key, simulated=True)
    async with AsyncExitStack() as stack:
        enter, pupils = stack.enter_async_context, []
        teacher = await enter(enter_room(server.url, code, Teach(key=server.key)))
        for seat in (1, 2):
            link = await enter(WifiLink(server.https_port, ROUND_TRIP_MS, JITTER_MS, seed=seat))
            page = await joined_page(browser, link, code, _NOTE_NOTICES)
            stack.push_async_callback(page.close)
            pupils.append(Pupil(page, link, seat))
        yield teacher, pupils


async def _trials(
    teacher: Connection, settings: GameSettings, stalls_s: Sequence[float]
) -> AsyncIterator[Trial]:
    await teacher.send(Configure(settings=settings))
    await teacher.send(Control(do="start"))
    for stall_s in stalls_s:
        await teacher.until(
            lambda: getattr(teacher.view.stage, "phase", "") in ("answering", "drawing")
        )
        stage, shown = teacher.view.stage, teacher.view.scene.round
        assert isinstance(stage, MathsView | TurnView)
        assert shown
        yield Trial(teacher, stage, shown.origin_ms + (stage.ends_ms or 0), stall_s)
        await asyncio.sleep(1)
        await teacher.send(Control(do="skip"))


async def _counts_and_taps(
    teacher: Connection, pupils: list[Pupil], stalls_s: Sequence[float], results: Results
) -> None:
    counter, tapper = pupils
    await counter.page.get_by_role("button", name="Use my camera", exact=True).click()
    settings = FingerMathsSettings(kinds=["show"], up_to=5, problem_seconds=3, spoken=False)
    async for trial in _trials(teacher, settings, stalls_s):
        assert isinstance(trial.stage, MathsView)
        assert trial.stage.problem
        answer = solve(trial.stage.problem.terms)
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(trial.stall(pupils, results))
            await trial.until_left(MOVE_BEFORE_END_MS + HOLD_MS + 100)
            tasks.create_task(show_hands(counter.page, [hands_showing(answer)] * HELD_FRAMES))
            await trial.until_left(MOVE_BEFORE_END_MS)
            await tapper.page.keyboard.press(str(answer))
        results["counts"].append(trial.scored(counter))
        results["answers"].append(trial.scored(tapper))


async def _guesses(
    teacher: Connection, pupils: list[Pupil], stalls_s: Sequence[float], results: Results
) -> None:
    settings = AirArtSettings(mode="together", rounds=len(stalls_s), turn_seconds=3)
    async for trial in _trials(teacher, settings, stalls_s):
        assert isinstance(trial.stage, TurnView)
        guesser = pupils[await pupils[1].page.locator(".guess-box").count()]
        await guesser.page.locator(".guess-box input").fill(trial.stage.prompt or "")
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(trial.stall([guesser], results))
            await trial.until_left(MOVE_BEFORE_END_MS)
            await guesser.page.keyboard.press("Enter")
        results["guesses"].append(trial.scored(guesser))


async def _results(server: LocalServer, film: Path, stalls_s: Sequence[float]) -> Results:
    results: Results = defaultdict(list)
    async with (
        chromium(film) as browser,
        _two_pupils(server, browser) as maths,
        _two_pupils(server, browser) as art,
    ):
        await asyncio.gather(
            _counts_and_taps(*maths, stalls_s, results), _guesses(*art, stalls_s, results)
        )
    return results


def measure(quick: bool) -> dict[str, float]:
    stalls_s = [2.0] if quick else np.linspace(1, 3, 5).tolist()
    with tempfile.TemporaryDirectory() as scratch, LocalServer(Path(scratch) / "data") as server:
        results = asyncio.run(_results(server, blank_film(Path(scratch)), stalls_s))
    notices_ms = results.pop("notice")
    return {
        **{f"stalled_{moves}_counted_percent": 100 * mean(each) for moves, each in results.items()},
        "stall_notice_p50_ms": median(notices_ms),
        "stall_notice_max_ms": max(notices_ms),
    }


if __name__ == "__main__":
    run(measure, __doc__)
