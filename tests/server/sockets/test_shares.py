"""What one client can take from the rest, on a real server whose limits are made small."""

import asyncio
import json
import signal
import ssl
import sys
from contextlib import suppress

import httpx
import pytest
from websockets.asyncio.client import connect

from benchmarks.local_server import LocalServer
from clients.catalogue import RefusedError
from clients.connecting import enter_room
from clients.games.air_art.doodles import hand_at
from clients.simulated.hand import camera_frame
from clients.simulated.pupil import joining
from game_rules.games.finger_maths.actions import Answer
from game_rules.games.finger_maths.settings import FingerMathsSettings
from game_rules.protocol.commands import Act, Leave, Lock, Use
from game_rules.protocol.game_types import Practise
from game_rules.protocol.messages import Resume, Teach
from server import limits
from tests.server.sockets.test_session import eventually, ink_of
from tests.support.sockets import PATIENCE_S, next_refusal, read_csv, until


@pytest.fixture
def server_with(tmp_path):
    """Starts a server after running some Python in it."""
    started = []

    def start(*changes):
        lines = ("from server import limits", *changes, "from handplay.main import main", "main()")
        started.append(
            LocalServer(tmp_path / "data", program=(sys.executable, "-c", "\n".join(lines)))
        )
        started[-1].start()
        return started[-1]

    yield start
    for server in started:
        server.kill()
        assert "Traceback" not in server.log.read_text()


async def say_only(port, data=b""):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(data)
    return reader, writer


async def read_until_closed(reader, writer):
    with suppress(ConnectionError):
        return await asyncio.wait_for(reader.read(), PATIENCE_S)
    return b""


async def logged(lesson, word):
    return (await lesson.log("jsonl")).count(word.encode())


async def test_connections_that_fall_silent_at_any_point_are_closed(server_with, lessons):
    server = server_with("limits.SILENCE_S = 2")
    lesson = await lessons.open(server)
    get = b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n"
    post = f"POST /api/rooms HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {server.key}\r\n"
    silent = [
        await say_only(server.port),
        await say_only(server.port, get),
        await say_only(server.port, get + b"\r\n" + get),
        await say_only(server.port, post.encode() + b"Content-Length: 9\r\n\r\n{"),
        await say_only(server.https_port),
        await say_only(server.https_port, b"\x16\x03\x01"),
    ]
    async with connect(f"ws://localhost:{server.port}/socket/{lesson.code}", proxy=None) as mute:
        await asyncio.wait_for(mute.wait_closed(), PATIENCE_S)
    for ends in silent:
        await read_until_closed(*ends)
    await lesson.teacher.send(Lock(locked=True))
    await until(lesson.teacher, lambda view: view.scene.locked)


@pytest.mark.parametrize("limit", ["SOCKETS", "VISITORS"])
async def test_silent_connections_give_way_to_pupils(server_with, lessons, limit):
    server = server_with(f"limits.{limit} = 100", "limits.SILENCE_S = 3600")
    lesson = await lessons.open(server)
    silent = [await say_only(port) for port in (server.https_port, server.port) * 75]
    await lesson.join("Ana", "Ben")
    await until(lesson.teacher, lambda view: sum(seat.connected for seat in view.seats) == 2)
    for ends in silent[:2]:
        await read_until_closed(*ends)


async def test_tls_works_on_the_loop_that_has_no_uvloop(server_with, lessons):
    server = server_with("import server.serve", "server.serve._loop_factory = lambda _: None")
    lesson, trust = await lessons.open(server), ssl.create_default_context()
    trust.load_verify_locations(server.folder.certificate)
    url = f"https://localhost:{server.https_port}"
    async with enter_room(url, lesson.code, joining("Sam"), ssl=trust) as pupil:
        assert pupil.view.me.names == ["Sam"]


async def test_endless_headers_and_queues_of_requests_are_cut_off(server):
    get = b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n"
    for data in (get + b"a: b\r\n" * 20_000 + b"\r\n", (get + b"\r\n") * 1_000):
        assert b"200 OK" not in await read_until_closed(*await say_only(server.port, data))


async def test_junk_greetings_never_hold_up_a_token_or_key_and_only_delay_a_newcomer(
    server_with, lessons
):
    server = server_with("limits.WRONG_CODES_FROM_ADDRESS = limits.Rate(1, 1)")
    lesson = await lessons.open(server)
    (pupil,) = await lesson.join("Sam")
    for code, junk in ((lesson.code, Resume(token="junk")), ("AAAAA", joining(""))):
        with pytest.raises(RefusedError):
            await enter_room(server.url, code, junk).__aenter__()
    await lesson.enter(Resume(token=pupil.welcome.token))
    await lesson.enter(Teach(key=server.key))
    await asyncio.gather(*(lesson.enter(joining("")) for _ in range(30)))


async def test_a_leave_loop_is_slowed_and_a_class_on_its_address_still_joins(server_with, lessons):
    server = server_with("limits.LEAVES_FROM_ADDRESS_IN_ROOM = limits.Rate(1, 5)")
    lesson, loop = await lessons.open(server), asyncio.get_running_loop()
    began_s, leaves = loop.time(), []

    async def join_and_leave():
        while True:
            async with enter_room(server.url, lesson.code, joining("")) as pupil:
                await pupil.send(Leave())
                leaves.append(await next_refusal(pupil))

    looping = asyncio.create_task(join_and_leave())
    await eventually(lambda: len(leaves) >= 7)
    await asyncio.gather(*(lesson.enter(joining("")) for _ in range(30)))
    assert not looping.done()
    looping.cancel()
    assert len(leaves) <= 5 + 1 + (loop.time() - began_s)


async def test_reconnecting_in_a_loop_stops_growing_the_log_and_is_never_refused(
    server_with, lessons
):
    lesson = await lessons.open(server_with("limits.RECONNECTING_S = 3"))
    pupil, _ = await lesson.join("Ana", "Ben")
    await lesson.begin(FingerMathsSettings(own_pace=True))
    for _ in range(4 * limits.DROPS_FROM_SEAT.burst):
        async with enter_room(lesson.server.url, lesson.code, Resume(token=pupil.welcome.token)):
            pass
    await until(lesson.teacher, lambda view: not view.seats[0].connected)
    assert limits.DROPS_FROM_SEAT.burst < await logged(lesson, '"dropped"') < 15


async def test_a_burst_of_camera_frames_is_cut_down_and_its_sender_stays(server_with, lessons):
    server, heard = server_with("limits.CAMERA_FRAMES_ON_SOCKET = limits.Rate(0, 20)"), []
    pupil = await (await lessons.open(server)).enter(joining("Sam"), on_data=heard.append)
    await pupil.send(Use(tool=Practise(on=True)))
    await until(pupil, lambda view: view.camera)
    hands = (hand_at(100 + 10 * step + 300j, pinching=True) for step in range(50))
    await pupil.send(b"".join(camera_frame([hand], 33 * n) for n, hand in enumerate(hands)))
    await eventually(lambda: ink_of(heard))
    await pupil.send(Use(tool=Practise(on=False)))
    await until(pupil, lambda view: not view.camera)
    assert len(ink_of(heard)) <= 20


async def nearly_out_of_time(lesson, pupil):
    await lesson.begin(FingerMathsSettings(problem_seconds=3))
    await until(pupil, lambda view: view.stage and view.stage.phase == "answering")
    ends_ms = pupil.view.scene.round.origin_ms + pupil.view.stage.ends_ms
    await asyncio.sleep((ends_ms - pupil.server_ms()) / 1000 - 0.8)


async def outcome_of_answering(lesson, pupil):
    await until(pupil, lambda view: view.scene.phase == "results" or view.scene.pause)
    return pupil.view.stage.mine.tries, read_csv(await lesson.log())[0]["outcome"]


def answer():
    return Act(round=1, action=Answer(problem=1, number=3, input="touch"))


async def test_an_answer_that_waits_out_a_short_lapse_in_its_socket_counts(own_server, lessons):
    lesson = await lessons.open(own_server)
    (pupil,) = await lesson.join("Sam")
    await nearly_out_of_time(lesson, pupil)
    own_server.process.send_signal(signal.SIGSTOP)
    await pupil.send(answer())
    await asyncio.sleep(1.2)
    own_server.process.send_signal(signal.SIGCONT)
    tries, outcome = await outcome_of_answering(lesson, pupil)
    assert tries or outcome == "void"


COSTLY_PRACTICE = (
    "import time",
    "from game_rules.room.room import Room",
    "handle = Room.handle",
    "Room.handle = lambda room, viewer, command, *more: "
    "time.sleep(0.15 * (command.type == 'use')) or handle(room, viewer, command, *more)",
)


@pytest.mark.parametrize("where", ["next door", "in its own room"])
async def test_an_answer_in_time_counts_behind_any_backlog(server_with, lessons, where):
    server = server_with(*COSTLY_PRACTICE)
    lesson = await lessons.open(server)
    (pupil,) = await lesson.join("Sam")
    abused = await lessons.open(server) if where == "next door" else lesson
    hogs = await abused.join(*"ABCDEF")
    await nearly_out_of_time(lesson, pupil)
    for hog in hogs * 10:
        await hog.send(Use(tool=Practise(on=True)))
    await pupil.send(answer())
    tries, outcome = await outcome_of_answering(lesson, pupil)
    assert tries
    assert outcome != "no_answer"


async def test_a_lesson_goes_on_when_the_clock_jumps_a_day_with_only_its_teacher(
    server_with, lessons, tmp_path
):
    jumped = tmp_path / "jumped"
    server = server_with(
        "import os, time, server.rooms.services",
        "server.rooms.services._HOUSEKEEPING_S, wall = 0.1, time.time",
        f"time.time = lambda: wall() + 86_400 * os.path.exists({str(jumped)!r})",
    )
    lesson = await lessons.open(server)
    async with httpx.AsyncClient(trust_env=False, base_url=server.url) as http:
        headers = {"authorization": f"Bearer {server.key}"}
        empty = (await http.post("/api/rooms", headers=headers)).json()["code"]
        jumped.touch()
        async with asyncio.timeout(PATIENCE_S):
            while (await http.get(f"/names/{empty}")).is_success:  # noqa: ASYNC110
                await asyncio.sleep(0.1)
    await lesson.join("Sam")
    await until(lesson.teacher, lambda view: view.seats)


async def test_a_room_that_is_being_rewritten_asks_for_a_moment_and_then_lets_clients_in(
    server_with, lessons
):
    server = server_with(
        "import asyncio, server.rooms.registry",
        "change_log = server.rooms.registry.RoomRegistry.change_log",
        "async def slowly(*arguments): await asyncio.sleep(1.5); await change_log(*arguments)",
        "server.rooms.registry.RoomRegistry.change_log = slowly",
    )
    lesson, heard = await lessons.open(server), []
    _, ben = await lesson.join("Ana", "Ben")
    async with httpx.AsyncClient(trust_env=False, timeout=PATIENCE_S) as http:
        headers = {"authorization": f"Bearer {server.key}"}
        forgetting = asyncio.create_task(
            http.post(f"{server.url}/api/forget", headers=headers, json={"pupil": "Ana"})
        )
        await eventually(lambda: ben._ended or forgetting.done())
        back = await lesson.enter(Resume(token=ben.welcome.token), on_data=heard.append)
        (await forgetting).raise_for_status()
    refusals = {(each["code"], each["final"]) for each in map(json.loads, heard) if "final" in each}
    assert (refusals, back.view.me.names) == ({("one_moment", False)}, ["Ben"])
