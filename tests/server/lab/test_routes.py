import asyncio
import inspect
import sys
from contextlib import AsyncExitStack
from pathlib import Path

import httpx
import numpy as np
import pytest

from game_rules.hands import classic
from game_rules.protocol.frames import HandsFrame
from lab.hands.poses import read_poses
from lab.teaching import step
from server.lab import limits
from server.lab.listings import PANELS
from tests.support.sockets import PATIENCE_S


@pytest.fixture
async def visit():
    async with AsyncExitStack() as stack:

        async def as_(lesson, pupil=None):
            secret = f"Seat {pupil.welcome.token}" if pupil else f"Bearer {lesson.server.key}"
            client = httpx.AsyncClient(
                base_url=f"{lesson.server.url}/lab",
                params={"room": lesson.code},
                headers={"authorization": secret},
                trust_env=False,
                verify=False,  # Loading certificates is slow, and this is plain HTTP.
                timeout=PATIENCE_S,
            )
            return await stack.enter_async_context(client)

        yield as_


async def eventually(condition):
    async with asyncio.timeout(PATIENCE_S):
        while not (found := condition()):  # noqa: ASYNC110 - another process gives no event
            await asyncio.sleep(0.02)
    return found


def workers(server):
    """The ids of the server's training processes. Linux only."""
    tasks = Path(f"/proc/{server.process.pid}/task")
    children = [pid for file in tasks.glob("*/children") for pid in file.read_text().split()]
    return [pid for pid in children if is_training(pid)]


def is_training(pid):
    try:
        return b"teaching.worker" in Path(f"/proc/{pid}/cmdline").read_bytes()
    except FileNotFoundError, ProcessLookupError:
        return False


async def test_only_the_teacher_and_seated_pupils_get_in(lessons, lesson, visit):
    (sam,) = await lesson.join("Sam")
    pupil, other_room = await visit(lesson, sam), await lessons.open(lesson.server)
    assert (await pupil.get("kit")).is_success
    for secret in "", "Bearer guess", "Seat guess", f"Bearer {sam.welcome.token}":
        assert (await pupil.get("kit", headers={"authorization": secret})).is_client_error
    for code in other_room.code, "NOPE":
        assert (await pupil.get("kit", params={"room": code})).json()["code"] == "seat_gone"


async def test_bad_questions_are_refused(lesson, visit):
    teacher = await visit(lesson)
    too_long = [[[0.5, 0.5]] * (limits.DRAWING_POINTS + 1)]
    for path, body in [
        ("filters", {"picture": [[0]], "kernel": [[0]], "relu": True}),
        ("shapes", {"side": 2, "channels": 1, "layers": [{"kind": "relu"}] * 33}),
        ("runs", {"learning_rate": 50}),
        ("runs/999/look", {"epoch": 0, "strokes": []}),
        ("runs/1/look", {"epoch": 0, "strokes": too_long}),
        ("hand", {}),
    ]:
        assert (await teacher.post(path, json=body)).status_code in (400, 422), path
    for path in "python/secrets", "examples/3":
        assert (await teacher.get(path)).status_code == 400


async def test_the_python_shown_is_the_python_that_runs(lesson, visit):
    teacher = await visit(lesson)
    shown = {panel: (await teacher.get(f"python/{panel}")).json() for panel in PANELS}
    assert inspect.getsource(step.backward) in shown["step"][0]["source"]
    assert "adam.step(slope)" in shown["network"][0]["source"]


async def test_a_hasty_pupil_is_slowed_and_nobody_else(lesson, visit):
    hasty, calm = [await visit(lesson, pupil) for pupil in await lesson.join("Sam", "Zoë")]
    async with asyncio.timeout(PATIENCE_S):
        while (answer := await hasty.get("bench")).is_success:
            pass
    assert "busy" in answer.json()["problem"]
    assert (await calm.get("bench")).is_success


async def test_an_open_palm_dwells_and_then_erases(real_data, lesson, visit):
    poses = read_poses(real_data / "hands/poses/sign-language-digits.jsonl.gz")
    palm = next(pose for pose in poses if pose.fingers == 5).points
    teacher = await visit(lesson)

    async def show(hands, at_ms):
        frame = HandsFrame.of(np.reshape(hands, (-1, 21, 3)), 100, 100, at_ms)
        return (await teacher.post("hand", content=frame.encode())).json()["measures"]

    seen = [await show(palm, at_ms) for at_ms in (0, 200, 400)]
    assert [(each["dwell_ms"], each["grip"]) for each in seen] == [
        (0, "lifted"),
        (200, "lifted"),
        (400, "erasing"),
    ]
    assert seen[0]["pinch_ratio"] == pytest.approx(classic.pinch_ratio(palm), abs=0.01)
    assert seen[0]["move"] == "paper"
    assert await show([], 500) is None
    assert (await show(palm * 0, 600))["straightness"] == [0] * 4
    two_frames = HandsFrame(100, 100, 700, b"").encode() * 2
    assert (await teacher.post("hand", content=two_frames)).json()["code"] == "bad_message"


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
async def test_runs_need_permission_queue_up_and_can_be_cancelled(lessons, own_server, visit):
    lesson = await lessons.open(own_server)
    teacher = await visit(lesson)
    sam, zoe, *others = [await visit(lesson, p) for p in await lesson.join(*"SZABC")]
    assert "Only the teacher" in (await sam.post("runs")).json()["problem"]
    allow = {"pupils_may_train": True}
    assert (await sam.put("permission", json=allow)).json()["code"] == "not_allowed"
    await teacher.put("permission", json=allow)

    await sam.post("runs")
    assert "has not finished" in (await sam.post("runs", json={"pooling": False})).json()["problem"]
    answers = [(await pupil.post("runs")).json() for pupil in (zoe, *others)]
    assert "queue is full" in answers[-1]["problem"]
    runs = (await teacher.post("runs")).json()["runs"]
    assert [run["state"] for run in runs] == ["training", *["waiting"] * 4]
    (first,) = await eventually(lambda: workers(own_server))

    assert (await zoe.delete("runs/1")).json()["code"] == "not_allowed"
    await zoe.delete("runs/2")
    await teacher.delete("runs/1")
    await eventually(lambda: not is_training(first))
    (second,) = await eventually(lambda: workers(own_server))
    runs = (await sam.get("bench")).json()["runs"]
    assert [run["state"] for run in runs[:4]] == ["cancelled", "cancelled", "training", "waiting"]

    own_server.process.terminate()
    await eventually(lambda: own_server.process.poll() is not None)
    assert not is_training(second)


@pytest.mark.long
@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
async def test_a_run_ends_when_the_server_is_killed(lessons, own_server, visit):
    await (await visit(await lessons.open(own_server))).post("runs")
    (worker,) = await eventually(lambda: workers(own_server))
    own_server.kill()
    await eventually(lambda: not is_training(worker))
