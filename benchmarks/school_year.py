"""Exporting a school year to CSV: its time and memory, and what it does to a round in play.

python -m benchmarks.school_year [--quick] [--json]

The year is one generated lesson of 30 pupils, played through the real rules and logged many times.
"""

import asyncio
import secrets
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from math import ceil
from multiprocessing import get_context
from multiprocessing.synchronize import Event as Flag
from pathlib import Path
from random import Random

import httpx
import numpy as np

from benchmarks.lesson import GAMES, PUPILS, ink_delays_ms
from benchmarks.local_server import HANDPLAY, LocalServer
from benchmarks.reporting import run
from clients.games.rps.simulated_pupil import Swing
from clients.simulated.hand import filmed
from game_rules.games.air_art.actions import Guess
from game_rules.games.air_art.settings import AirArtSettings
from game_rules.games.finger_maths.actions import Answer
from game_rules.games.finger_maths.settings import FingerMathsSettings
from game_rules.games.rps.round import ThrowRound
from game_rules.games.rps.settings import MachineSettings
from game_rules.hands.camera_hands import CameraHands
from game_rules.hands.recogniser import Recogniser
from game_rules.library import Library
from game_rules.prompts import Prompt
from game_rules.protocol.commands import Camera, Configure, Control
from game_rules.protocol.frames import Pointer
from game_rules.protocol.messages import Join
from game_rules.room.live_round import LiveRound
from game_rules.room.room import Room
from game_rules.round import TEACHER
from game_rules.throws.moves import MOVES
from server.data_folder import DataFolder
from server.log.store import Batch, Store, timestamp

YEAR_ROWS = 200_000
FRAME_MS = 33
AFTER_COUNTDOWN_MS = 5_000

# Run from a small process, since a child's peak memory starts at its parent's.
_MEASURE = """
import resource, subprocess, sys, time
began = time.perf_counter()
subprocess.run(sys.argv[1:], check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
megabytes = used.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
print(time.perf_counter() - began, used.ru_utime + used.ru_stime, megabytes)
"""


class GeneratedLesson:
    """Equally many rounds of drawing, throwing by camera and sums."""

    def __init__(self, rounds_each: int) -> None:
        library = Library({"easy": [Prompt(text="giraffe")]}, Recogniser.bundled())
        self._room = room = Room.open(library, secrets.token_hex, simulated=True)
        self._chance, self._now = Random(0), 0
        for number in range(PUPILS):
            seat, _ = room.admit(Join(names=[""], attempt=f"attempt {number:16}"))
            room.connect(seat, 0)
            room.handle(room.player(seat), Camera(on=True), 0)
        for settings, play_round in (
            (AirArtSettings(rounds=rounds_each, mode="together"), self._draw),
            (MachineSettings(rounds=rounds_each), self._throw),
            (FingerMathsSettings(rounds=rounds_each), self._count),
        ):
            room.handle(TEACHER, Configure(settings=settings), self._now)
            room.handle(TEACHER, Control(do="start"), self._now)
            while due := room.deadline:
                if (play := room._flow.running) and play.clock.read(self._now) == 0:
                    play_round(play)
                else:
                    self._until(due)
        room.close("teacher", self._now)
        self.events = room.take_unsaved()
        self.rows = sum(len(past.outcomes) for past in room.lesson.results.rounds.values())

    def _until(self, now: int) -> None:
        self._now = now
        self._room.advance(now)

    def _draw(self, play: LiveRound) -> None:
        self._until(self._now + AFTER_COUNTDOWN_MS)
        artist, *guessers = sorted(play.started.entrants, key=lambda each: each.part)
        for _ in range(600):
            self._until(self._now + FRAME_MS)
            pointer = Pointer(self._chance.random(), self._chance.random(), pressed=True)
            self._room.point(self._room.player(artist.seat), pointer, self._now)
        for text in ("a horse", "giraffe"):
            for guesser in guessers:
                play.feed(guesser.seat, Guess(text=text), self._now)

    def _throw(self, play: LiveRound) -> None:
        assert isinstance(play.round, ThrowRound)
        schedule = play.round.schedule
        swings = {
            seat: Swing(schedule, self._chance.choice(MOVES), 300) for seat in play.round.throwers
        }
        for at_ms in range(schedule.start_ms, schedule.end_ms, FRAME_MS):
            self._until(play.clock.origin_ms + at_ms)
            for seat, swing in swings.items():
                frame = filmed([swing.hand(at_ms)], self._now)
                self._room.choose_hands(self._room.player(seat), CameraHands(), frame, self._now)

    def _count(self, play: LiveRound) -> None:
        self._until(self._now + AFTER_COUNTDOWN_MS)
        for entrant in play.started.entrants:
            play.feed(entrant.seat, Answer(number=self._chance.randrange(6)), self._now)


def fill(data_dir: Path, lesson: GeneratedLesson, rows: int, *, landmarks: bool) -> None:
    data_dir.mkdir()
    with closing(Store.writing(DataFolder(data_dir).evidence)) as store:
        store.set_flag("no_landmarks", not landmarks)
        for number in range(ceil(rows / lesson.rows)):
            store.append([Batch(f"{number:05}", timestamp(), lesson.events)])


def export_figures(data_dir: Path) -> dict[str, float]:
    output = data_dir / "export.csv"
    command = [*HANDPLAY, "export", "--data-dir", str(data_dir), "-o", str(output)]
    measured = subprocess.check_output([sys.executable, "-c", _MEASURE, *command]).split()
    with output.open("rb") as file:
        rows = sum(1 for _ in file) - 1
    return {
        "rows": rows,
        "log_mb": DataFolder(data_dir).evidence.stat().st_size / 1e6,
        **dict(zip(("s", "cpu_s", "peak_mb"), map(float, measured), strict=True)),
    }


def _download_until(stop: Flag, began: Flag, url: str, key: str) -> None:
    headers = {"authorization": f"Bearer {key}"}
    with httpx.Client(headers=headers, timeout=None, trust_env=False) as http:
        while not stop.is_set():
            began.set()
            http.get(f"{url}/api/export/csv").raise_for_status()


def ink_figures(data_dir: Path, seconds: int) -> dict[str, float]:
    """Ink's delay across a class, first alone and then while the desk exports without a break."""
    spawn = get_context("spawn")
    stop, began = spawn.Event(), spawn.Event()
    with LocalServer(data_dir) as server:
        delays_ms = {"alone": asyncio.run(ink_delays_ms(server, GAMES["together"], seconds))}
        desk = spawn.Process(target=_download_until, args=(stop, began, server.url, server.key))
        desk.start()
        try:
            began.wait(60)
            delays_ms["exporting"] = asyncio.run(ink_delays_ms(server, GAMES["together"], seconds))
        finally:
            stop.set()
            desk.join()
    if desk.exitcode:
        raise RuntimeError("The export from the server failed.")
    return {
        f"ink_{name}_p{percent}_ms": float(np.percentile(each, percent))
        for name, each in delays_ms.items()
        for percent in (50, 99)
    }


def desk_figures(data_dir: Path) -> dict[str, float]:
    """What an instructor waits for, with all of the year in the log."""
    paths = {
        "history": "history",
        "lesson": "history/00000",
        "replay": "history/00000/1",
        "report": "rooms/00000/log.html",
        "predictions": "rooms/00000/throws",
        "jsonl": "rooms/00000/log.jsonl",
    }
    figures = {}
    with LocalServer(data_dir) as server:
        headers = {"authorization": f"Bearer {server.key}"}
        with httpx.Client(headers=headers, timeout=None, trust_env=False) as http:
            for name, path in paths.items():
                response = http.get(f"{server.url}/api/{path}").raise_for_status()
                figures[f"{name}_s"] = response.elapsed.total_seconds()
    (log := data_dir / "lesson.jsonl").write_bytes(response.content)
    began = time.perf_counter()
    subprocess.run([*HANDPLAY, "verify", str(log)], check=True, capture_output=True)
    return figures | {"verify_lesson_s": time.perf_counter() - began}


def measure(rows: int, rounds_each: int, seconds: int) -> dict[str, float]:
    """Ten years of landmarks would fill a disk, so growth is measured on logs without them."""
    lesson, figures = GeneratedLesson(rounds_each), dict[str, float]()
    for name, years, landmarks in (("year", 1, True), ("lean_year", 1, False), ("ten", 10, False)):
        with tempfile.TemporaryDirectory() as scratch:
            data_dir = Path(scratch, "data")
            fill(data_dir, lesson, years * rows, landmarks=landmarks)
            figures |= {f"{name}_{key}": each for key, each in export_figures(data_dir).items()}
            if landmarks:
                figures |= desk_figures(data_dir) | ink_figures(data_dir, seconds)
    return {name: round(figure, 2) for name, figure in figures.items()}


if __name__ == "__main__":
    run(lambda quick: measure(90, 1, 1) if quick else measure(YEAR_ROWS, 7, seconds=30), __doc__)
