"""`handplay camera`, with real photos and video in a webcam's place."""

import asyncio
import signal
from contextlib import asynccontextmanager

import cv2
import numpy as np
import pytest

from benchmarks.local_server import HANDPLAY
from clients.simulated.pupil import joining
from game_rules.games.finger_maths.settings import FingerMathsSettings
from game_rules.games.rps.settings import MachineSettings
from game_rules.ink.canvas import Op, decode_marks
from game_rules.protocol.commands import Configure, Readmit
from game_rules.protocol.messages import Invitation
from tests.support.browser import PHOTOS_OF_COUNTS
from tests.support.command_line import handplay
from tests.support.sockets import PATIENCE_S, read_csv, until

PINCHING_FRAME = 320


@pytest.fixture(autouse=True)
def no_display_and_no_tickets(monkeypatch, tmp_path):
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))


class Program:
    def __init__(self, process):
        self.process = process

    async def says(self, words):
        async with asyncio.timeout(PATIENCE_S):
            while words not in (line := (await self.process.stdout.readline()).decode()):
                assert line, (await self.process.stderr.read()).decode()

    def type(self, line):
        self.process.stdin.write(f"{line}\n".encode())

    async def ends_quietly(self):
        async with asyncio.timeout(PATIENCE_S):
            assert await self.process.stderr.read() == b""
            assert await self.process.wait() == 0


@asynccontextmanager
async def camera(link, *options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), asyncio.subprocess.PIPE)
    process = await asyncio.create_subprocess_exec(*HANDPLAY, "camera", link, *options, **pipes)
    try:
        yield Program(process)
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()


def picture_of(number, real_data, file):
    """One photo, or two side by side for more than five."""
    counts = [5, number - 5] if number > 5 else [number]
    photos = [cv2.imread(str(real_data / "hands/photos" / PHOTOS_OF_COUNTS[n])) for n in counts]
    squares = [cv2.resize(photo, (240 * photo.shape[1] // photo.shape[0], 240)) for photo in photos]
    padded = [cv2.copyMakeBorder(each, *[60] * 4, cv2.BORDER_REPLICATE) for each in squares]
    cv2.imwrite(str(file), np.hstack(padded))
    return file


async def test_real_photos_answer_finger_maths_over_pinned_https(lesson, real_data, tmp_path):
    # The photo depends on the problem, so the program takes over a seat once that is known.
    await lesson.join("Sam")
    await lesson.teacher.send(Readmit(seat=1))
    await lesson.teacher.send(Configure(settings=FingerMathsSettings(kinds=["add"], rounds=1)))
    await lesson.control("start")
    await until(lesson.teacher, lambda view: view.stage and view.stage.problem)
    first, _, second, *_ = lesson.teacher.view.stage.problem.terms
    photo = picture_of(int(first) + int(second), real_data, tmp_path / "hands.png")

    link = lesson.teacher.heard[Invitation].message.camera_url
    assert link.startswith("https://")
    readmit_pass = lesson.teacher.view.notes[0].readmit_pass
    async with camera(link, "--source", photo, "--pass", readmit_pass) as program:
        await program.says("no preview")
        await program.says(f"{first} + {second} = ?")
        await program.says("You got it! +100")
        await until(lesson.teacher, lambda view: view.scene.phase == "results")
        (row,) = read_csv(await lesson.log())
        assert (row["outcome"], row["input"]) == ("right", "camera")
        await lesson.control("end_lesson")
        await program.ends_quietly()


async def test_it_draws_and_guesses_in_air_art_over_plain_http(lesson, real_data, tmp_path):
    video = cv2.VideoCapture(str(real_data / "hands/video/human_hand_video.mp4"))
    video.set(cv2.CAP_PROP_POS_FRAMES, PINCHING_FRAME)
    cv2.imwrite(str(tmp_path / "pinch.png"), video.read()[1])
    ink = asyncio.Queue()

    def watch(data):
        for mark in decode_marks(data[1:]) if isinstance(data, bytes) else ():
            ink.put_nowait(mark)

    async def sees(op):
        async with asyncio.timeout(PATIENCE_S):
            while (mark := await ink.get()).op is not op:
                pass
        return mark

    friend = await lesson.enter(joining("Ada"), on_data=watch)
    link = lesson.teacher.heard[Invitation].message.url
    options = ["--source", tmp_path / "pinch.png", "--name", "Zoë", "--no-preview"]
    async with camera(link, *options) as program:
        await program.says("Zoë, Team")
        await lesson.start(rounds=2)
        for round_id in (1, 2):
            await until(
                friend, lambda view, n=round_id: view.scene.round and view.scene.round.id == n
            )
            if friend.view.stage.brush:
                await program.says("Type your guess")
                program.type(lesson.prompt)
                await until(friend, lambda view: view.stage.guessing.boards[0].right)
            else:
                await program.says("Your turn! Draw:")
                program.type("C")
                assert (await sees(Op.START)).colour == 2
                for key, op in (("u", Op.UNDO), ("x", Op.CLEAR)):
                    program.type(key)
                    await sees(op)
                await lesson.control("skip")
            await lesson.control("skip")
        program.process.send_signal(signal.SIGINT)
        await program.ends_quietly()


@pytest.mark.long
async def test_a_photo_throws_scissors_against_the_machine(lesson, real_data):
    photo = real_data / "hands/photos" / PHOTOS_OF_COUNTS[2]
    async with camera(lesson.teacher.heard[Invitation].message.url, "--source", photo) as program:
        await until(lesson.teacher, lambda view: view.notes and view.notes[0].camera)
        await lesson.teacher.send(Configure(settings=MachineSettings()))
        await lesson.control("start")
        await program.says("You: Scissors")
        await program.says("Checked")


@pytest.mark.parametrize(
    ("options", "remedy"),
    [
        ("--source 99", "plug it in"),
        ("--source blank.png --no-preview", "Check the letters"),
    ],
)
def test_a_mistake_gets_one_line_with_its_remedy(server, tmp_path, options, remedy):
    cv2.imwrite(str(tmp_path / "blank.png"), np.zeros((48, 64, 3), np.uint8))
    link = f"{server.url}/?room=NOSUCH"
    assert remedy in handplay("camera", link, *options.split(), cwd=tmp_path).mistake


@pytest.mark.parametrize(
    ("failure", "remedy"),
    [
        ("ModuleNotFoundError(name='cv2')", "`camera` extra"),
        (
            "ImportError('libGL.so.1: cannot open shared object file', name='cv2')",
            "apt install libgl1",
        ),
    ],
)
def test_a_missing_library_gets_its_remedy(server, tmp_path, failure, remedy):
    (tmp_path / "cv2.py").write_text(f"raise {failure}")  # `-m` imports from here first.
    assert remedy in handplay("camera", f"{server.url}/?room=ABCD", cwd=tmp_path).mistake
