"""A pupil in Firefox, and in WebKit, which is the engine of every browser on an iPad."""

import base64

import pytest

from game_rules.games.rps.settings import MachineSettings
from game_rules.ink.canvas import Op, decode_marks
from tests.support.browser import PHOTOS_OF_COUNTS
from tests.support.other_browsers import ENTER, firefox, webkit
from tests.support.sockets import is_drawing, read_csv, until

pytestmark = [pytest.mark.long, pytest.mark.timeout(600)]

NOTE_FAULTS = """() => {
  window.faults = [];
  addEventListener("error", ({ message }) => faults.push(message));
  addEventListener("unhandledrejection", ({ reason }) => faults.push(String(reason)));
}"""
HAS_INK = """() => {
  const canvas = document.querySelector(".canvas canvas");
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return data.some((red, at) => at % 4 === 0 && red < 250 && data[at + 3] > 0);
}"""
FILM_A_PHOTO = """async (src) => {
  const photo = Object.assign(new Image(), { src });
  await photo.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width: 640, height: 480 });
  setInterval(() => canvas.getContext("2d").drawImage(photo, 80, 0, 480, 480), 100);
  MediaDevices.prototype.getUserMedia = async () => canvas.captureStream();
}"""


@pytest.fixture(params=[firefox, webkit])
async def sam(request, tmp_path, lesson):
    async with request.param(tmp_path) as person:
        await person.go(f"http://127.0.0.1:{lesson.server.port}/?room={lesson.code}")
        await person.run(NOTE_FAULTS)
        await person.type("input[name=name]", f"Sam{ENTER}")
        await person.find(".seated")
        yield person
        assert await person.run("() => faults") == []


async def test_a_pupil_joins_draws_guesses_and_throws(sam, lesson):
    (zoe,) = await lesson.join("Zoë")
    heard = []
    await lesson.enter(lesson.screen_pass, on_data=heard.append)
    await lesson.start(rounds=2, turn_seconds=120)
    for turn in (1, 2):
        await until(
            zoe,
            lambda view, turn=turn: (
                view.scene.round and view.scene.round.number == turn and is_drawing(view)
            ),
        )
        if zoe.view.stage.guessing.part == "artist":
            await sam.find(".guess-box button")
            await sam.type(".guess-box input", lesson.prompt + ENTER)
        else:
            await sam.find("body", "Your turn! Draw")
            await sam.drag(".canvas canvas", (0.3, 0.7), (0.5, 0.3), (0.7, 0.7))
            assert await sam.run(HAS_INK)
            await lesson.guess(zoe, lesson.prompt)
    await until(lesson.teacher, lambda view: view.scene.phase == "podium")
    ink = [mark for data in heard if isinstance(data, bytes) for mark in decode_marks(data[1:])]
    stroke = [mark for mark in ink if mark.op != Op.CLEAR]
    assert stroke[0].op == Op.START
    assert len({(mark.x, mark.y) for mark in stroke}) >= 3
    outcomes = [row["outcome"] for row in read_csv(await lesson.log()) if row["player"] == "Sam"]
    assert sorted(outcomes) == ["drew", "guessed"]

    await lesson.begin(MachineSettings(rounds=1, move_ms=2500))
    await sam.click("button", "Scissors")
    await until(lesson.teacher, lambda view: view.scene.phase != "round")
    *_, thrown = (row for row in read_csv(await lesson.log()) if row["player"] == "Sam")
    assert thrown["move"] == "scissors"


async def test_the_tracker_finds_a_hand(sam, real_data):
    photo = (real_data / "hands/photos" / PHOTOS_OF_COUNTS[5]).read_bytes()
    await sam.run(FILM_A_PHOTO, f"data:image/jpeg;base64,{base64.b64encode(photo).decode()}")
    await sam.click("button", "Use my camera")
    await sam.find("body", "I can see your hand", patience_s=200)
