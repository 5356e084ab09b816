import base64
import itertools
from pathlib import Path

import av
import pytest
from PIL import Image
from playwright.async_api import expect

from benchmarks.local_server import LocalServer
from benchmarks.school_wifi.proxy import AccessPoint, WifiLink
from benchmarks.tracking import ONE_HAND_SCENE
from game_rules.ink.canvas import Op, decode_marks
from game_rules.protocol.camera_order import PREVIEW
from server.camera_download.files import CameraFiles
from tests.support.browser import (
    LAN_NAME,
    click,
    draw,
    guess,
    inked_pixels,
    inspect,
    wait_for_ink,
    write_camera_film,
)
from tests.support.sockets import read_csv

STEADY_PINCH = (310, 334)
CAMERA_FILES = Path(__file__).parents[3] / "clients/web/dist/camera"
TRACKER_PATIENCE_MS = 120_000

# Keeps every stream that the page opens. `window.gate` holds the browser's answer back.
WATCH_STREAMS = """
  window.streams = [];
  const ask = navigator.mediaDevices?.getUserMedia.bind(navigator.mediaDevices);
  if (ask) navigator.mediaDevices.getUserMedia = async (wanted) => {
    const stream = await ask(wanted);
    streams.push(stream);
    await window.gate;
    return stream;
  };
  localStorage.setItem("guide-seen", "true");
"""
# What a tracker finds in a photo, with all of its files, then with the starter, then with the rest.
FINDS_AS_FILES_COME = """async ([jpeg, order]) => {
  const heard = (worker) => new Promise((resolve) => (worker.onmessage = (e) => resolve(e.data)));
  const download = new Worker("assets/download.js"), files = {};
  download.postMessage(null);
  while (!files.rest) Object.assign(files, await heard(download));
  const photo = new Blob([Uint8Array.fromBase64(jpeg)]);
  const started = async (given) => {
    const worker = new Worker("assets/tracker.js");
    worker.postMessage(given);
    await heard(worker);
    return worker;
  };
  const found = async (worker) => {
    const picture = await createImageBitmap(photo);
    worker.postMessage({ picture, capturedMs: 0, order, cue: null });
    return [...(await heard(worker)).landmarks];
  };
  const exact = await found(await started(files));
  const late = await started({ wasm: files.wasm, model: files.model });
  const starter = await found(late);
  late.postMessage({ rest: files.rest });
  while (String(await found(late)) !== String(exact));
  return [exact, starter];
}"""
ALL_RELEASED = "() => streams.length && streams.every((stream) => !stream.active)"


def failing_with(error):
    refusal = f"Promise.reject(new DOMException('', '{error}'))"
    return f"navigator.mediaDevices.getUserMedia = () => {refusal}"


async def practising(devices, lesson, **options):
    page = await devices.pupil(lesson, "Sam", **options)
    await click(page, "Practise drawing")
    await click(page, "Use my camera")
    return page


async def touch_still_works(page):
    await draw(page, (0.2, 0.2), (0.8, 0.8))
    await wait_for_ink(page)


@pytest.mark.timeout(300)
async def test_a_real_hand_draws_for_a_second_browser_whose_guess_scores_into_the_csv(
    real_data, tmp_path, lesson, devices, devices_with
):
    with av.open(real_data / "hands/video/human_hand_video.mp4") as video:
        frames = itertools.islice(video.decode(video=0), *STEADY_PINCH)
        film = write_camera_film(tmp_path / "pinch.mjpeg", (f.to_image().reduce(2) for f in frames))
    artist = await practising(await devices_with(film), lesson)
    await expect(artist.get_by_text("Pinch to draw")).to_be_visible()
    await click(artist, "Got it")
    await expect(artist.get_by_text("I can see your hand")).to_be_visible(
        timeout=TRACKER_PATIENCE_MS
    )

    guesser, teacher = await devices.pupil(lesson, "Zoë"), await devices.teacher(lesson)
    sent, received = [], []
    cdp = await artist.context.new_cdp_session(artist)
    await cdp.send("Network.enable")
    cdp.on(
        "Network.webSocketFrameSent", lambda event: sent.append(event["response"]["payloadData"])
    )
    await lesson.enter(lesson.screen_pass, on_data=received.append)
    await lesson.start(rounds=1, turn_seconds=200, camera_only=True)
    await expect(guesser.get_by_text("Sam is drawing")).to_be_visible()
    assert await inked_pixels(guesser) == 0

    await wait_for_ink(guesser, timeout_ms=TRACKER_PATIENCE_MS)
    marks = [
        mark for data in received if isinstance(data, bytes) for mark in decode_marks(data[1:])
    ]
    assert Op.START in {mark.op for mark in marks}
    assert 0 < max(map(len, sent)) < 400, "only landmarks may leave the device"
    await inspect(artist, "pupil-camera")

    await guess(guesser, lesson.prompt)
    await artist.get_by_role("banner").get_by_label("Turn the camera off").click()
    async with teacher.expect_download() as downloading:
        await click(teacher, "Download the round log")
    rows = read_csv((await (await downloading.value).path()).read_bytes())
    assert [(row["player"], row["outcome"]) for row in rows] == [
        ("Sam", "drew"),
        ("Zoë", "guessed"),
    ]
    assert 100 < int(rows[1]["points"]) <= 200


@pytest.mark.timeout(300)
async def test_a_hanging_hand_is_told_to_come_up(real_data, tmp_path, lesson, devices_with):
    hanging = Image.open(real_data / ONE_HAND_SCENE).rotate(180)
    devices = await devices_with(write_camera_film(tmp_path / "hand.mjpeg", [hanging] * 2))
    page = await practising(devices, lesson, script=WATCH_STREAMS)
    await expect(page.get_by_text("Hands up")).to_be_visible(timeout=TRACKER_PATIENCE_MS)
    await inspect(page, "pupil-hands-up")


async def test_the_guide_shows_once_and_closes_by_itself(lesson, devices):
    page = await devices.pupil(
        lesson, "Sam", script="window.Worker = class { postMessage() {} terminate() {} }"
    )
    await page.clock.install()
    await click(page, "Practise drawing")
    await click(page, "Use my camera")
    await expect(page.get_by_role("dialog")).to_be_visible()
    await inspect(page, "pupil-guide")
    await page.clock.run_for(10_000)
    await expect(page.get_by_role("dialog")).to_have_count(0)
    await page.reload()
    await click(page, "Use my camera")
    await expect(page.get_by_text("Getting ready")).to_be_visible()
    await expect(page.get_by_role("dialog")).to_have_count(0)


@pytest.mark.parametrize(
    ("error", "advice"),
    [
        ("NotAllowedError", "The camera is blocked"),
        ("NotReadableError", "Another app is using the camera"),
        ("NotFoundError", "This device has no camera"),
    ],
)
async def test_a_camera_that_will_not_open_says_why(lesson, devices, error, advice):
    page = await practising(devices, lesson, script=failing_with(error))
    await expect(page.get_by_text(advice)).to_be_visible()
    await touch_still_works(page)


async def test_without_webgl_it_says_so_and_releases_the_camera(lesson, devices_with):
    devices = await devices_with("--disable-gpu", "--disable-software-rasterizer")
    page = await practising(devices, lesson, script=WATCH_STREAMS)
    await expect(page.get_by_text("needs WebGL")).to_be_visible()
    await page.wait_for_function(ALL_RELEASED)
    await inspect(page, "pupil-camera-fault")
    await touch_still_works(page)


async def test_stopping_while_starting_leaves_no_stream_open(lesson, devices):
    hold = "window.gate = new Promise((open) => (window.openGate = open));"
    page = await practising(devices, lesson, script=WATCH_STREAMS + hold)
    await page.wait_for_function("() => streams.length")
    await page.get_by_role("region").get_by_label("Turn the camera off").click()
    await page.evaluate("openGate()")
    await page.wait_for_function(ALL_RELEASED)
    await expect(page.get_by_role("button", name="Use my camera")).to_be_visible()


@pytest.mark.timeout(300)
async def test_plain_http_carries_the_seat_to_https(tmp_path, lessons, devices):
    with LocalServer(tmp_path / "data", "--hostname", LAN_NAME) as server:
        lesson = await lessons.open(server)
        url = f"http://{LAN_NAME}:{server.port}"
        page = await practising(devices, lesson, url=url, script=WATCH_STREAMS)
        await inspect(page, "pupil-https")
        await page.get_by_role("link", name="Take me there").click()
        await expect(page.get_by_text("Hold up your hand")).to_be_visible(
            timeout=TRACKER_PATIENCE_MS
        )
        assert page.url == f"https://{LAN_NAME}:{server.https_port}/?room={lesson.code}"
        await page.get_by_label("Show my picture").click()
        assert await page.evaluate("streams[0].active")

        await page.go_back()
        await touch_still_works(page)
        assert [seat.names for seat in lesson.teacher.view.seats] == [["Sam"]]


@pytest.mark.timeout(300)
async def test_the_download_goes_on_after_a_drop_and_a_reload(lesson, devices):
    async def reaches(percent):
        await page.wait_for_function(f"() => document.querySelector('progress')?.value > {percent}")

    files = CameraFiles.read(CAMERA_FILES, None)
    async with WifiLink(lesson.server.https_port, 20, access_point=AccessPoint(16)) as link:
        url = f"https://localhost:{link.port}"
        page = await practising(devices, lesson, url=url, script=WATCH_STREAMS)
        await reaches(20)
        link.drop()
        await expect(page.get_by_text("Waiting for the Wi-Fi")).to_be_visible()
        await reaches(50)
        await page.reload()
        await click(page, "Use my camera")
        await expect(page.get_by_text("Hold up your hand")).to_be_visible(
            timeout=TRACKER_PATIENCE_MS
        )
        # The pages and scripts come twice, and a piece may. Half of the files would not fit.
        assert files.bytes_to_start < link.bytes_to["device"] < len(files.data) + 1_200_000


@pytest.mark.long
async def test_a_tracker_on_the_starter_model_ends_on_the_exact_one(real_data, server, devices):
    page = await devices.open(server.url)
    jpeg = base64.b64encode((real_data / ONE_HAND_SCENE).read_bytes()).decode()
    order = PREVIEW.model_dump(mode="json")
    exact, starter = await page.evaluate(FINDS_AS_FILES_COME, [jpeg, order])
    assert starter != exact
    assert starter == pytest.approx(exact, abs=0.05)
