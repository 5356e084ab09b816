import asyncio
from contextlib import asynccontextmanager

import cv2
import numpy as np
import pytest

from clients.camera.display import Display
from clients.camera.hand_finder import open_hand_finder
from clients.camera.player import Player
from clients.camera.room_link import RoomLink
from clients.camera.saved_token import SavedToken
from clients.camera.seat import KeptSeat
from game_rules.errors import UserError
from game_rules.games.finger_maths.settings import FingerMathsSettings
from game_rules.games.rps.settings import MachineSettings
from game_rules.protocol.commands import Configure
from game_rules.protocol.frames import decode_frames
from tests.support.sockets import PATIENCE_S, until


class TappedSeat(KeptSeat):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.frames = asyncio.Queue()

    async def send(self, message):
        if isinstance(message, bytes):
            for frame in decode_frames(message, received_ms=float("inf")):
                self.frames.put_nowait(frame)
        return await super().send(message)


@pytest.fixture
def playing(lesson, tmp_path):
    """Plays with a photo as the camera, or else with a blank wall."""
    cv2.imwrite(str(wall := tmp_path / "wall.png"), np.zeros((48, 64, 3), np.uint8))

    @asynccontextmanager
    async def play(photo=wall):
        link = RoomLink(lesson.server.url, lesson.code, None)
        seat, display = (
            TappedSeat(link, SavedToken(tmp_path / "t"), ["Sam"]),
            Display(has_window=False),
        )
        with open_hand_finder(str(photo), None, loop=False) as finder:
            async with asyncio.timeout(PATIENCE_S), asyncio.TaskGroup() as tasks:
                tasks.create_task(Player(seat, finder, display).play())
                await until(lesson.teacher, lambda view: view.notes and view.notes[0].camera)
                yield seat, display.typed.put_nowait
                await lesson.control("end_lesson")

    return play


@pytest.mark.parametrize(("predictor", "wanted"), [("ours", False), ("classic", True)])
async def test_world_landmarks_go_only_when_asked(lesson, playing, real_data, predictor, wanted):
    async with playing(real_data / "hands/photos/sign-language-digits/1-IMG_1119.jpg") as (seat, _):
        await lesson.teacher.send(Configure(settings=MachineSettings(predictor=predictor)))
        await lesson.control("start")
        frame = await seat.frames.get()
    assert (bool(frame.landmarks), bool(frame.world_landmarks)) == (True, wanted)


async def test_frames_go_only_when_asked_at_the_asked_rate_on_the_servers_clock(lesson, playing):
    async with playing() as (seat, type_line):
        await asyncio.sleep(0.2)
        assert seat.frames.empty()
        asked_ms = lesson.teacher.server_ms()
        type_line("f")
        frames = [await seat.frames.get() for _ in range(7)]
        assert seat.connection.view.camera.fps == 15
        assert frames[-1].captured_ms - frames[0].captured_ms >= 5.4 * 1000 / 15
        assert asked_ms - 200 < frames[0].captured_ms < lesson.teacher.server_ms()
        assert (frames[0].width, frames[0].height, frames[0].landmarks) == (64, 48, b"")


async def test_a_typed_number_answers_and_a_wrong_one_is_captioned(lesson, playing, capsys):
    async with playing() as (seat, type_line):
        settings = FingerMathsSettings(kinds=["show"], up_to=5)
        await lesson.teacher.send(Configure(settings=settings))
        await lesson.control("start")
        await until(seat.connection, lambda view: view.stage and view.stage.problem)
        type_line("eleven")
        type_line("10")
        await until(seat.connection, lambda view: view.stage.mine.tries == [10])
        await asyncio.sleep(0.2)
    assert "Not 10. Try again!" in capsys.readouterr().out


async def test_an_unseen_throw_is_confirmed_and_the_seal_checked(lesson, playing, capsys):
    async with playing() as (seat, type_line):
        await lesson.teacher.send(Configure(settings=MachineSettings()))
        await lesson.control("start")
        await until(seat.connection, lambda view: view.stage and view.stage.phase == "confirming")
        await asyncio.sleep(0.2)
        type_line("s")
        await until(seat.connection, lambda view: view.stage.mine.result)
        await asyncio.sleep(0.2)
    said = capsys.readouterr().out
    calls = ["\nRock", "\nPaper", "\nScissors", "\nShoot!", "Which was it", "Checked"]
    places = [said.index(call) for call in calls]
    assert places == sorted(places)


@pytest.mark.parametrize(
    ("source", "model", "remedy"),
    [("notes.txt", None, "try an MP4"), ("gone.mp4", None, "no file"), ("", "notes.txt", "-model")],
)
def test_a_file_of_the_wrong_kind_gets_its_remedy(tmp_path, source, model, remedy):
    (tmp_path / "notes.txt").write_text("no picture")
    opening = open_hand_finder(str(tmp_path / source), model and tmp_path / model, loop=False)
    with pytest.raises(UserError, match=remedy), opening:
        pass
