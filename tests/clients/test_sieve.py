"""What holding frames back costs a game: each is played with every frame, and through a sieve."""

import json
import subprocess
from pathlib import Path

import numpy as np
import pytest

from clients.games.air_art.doodles import DOODLES, hand_at, movements
from clients.sieve import Sieve
from clients.simulated.hand import filmed
from game_rules.games.air_art.artist_tools import ArtistTools
from game_rules.games.air_art.visible_ink import visible_lines
from game_rules.games.rps.schedule import Schedule
from game_rules.games.rps.streaming import against_machine
from game_rules.ink.brush import ONE_HAND
from game_rules.ink.canvas import BRUSH_WIDTHS, Canvas
from game_rules.protocol.camera_order import CameraOrder
from game_rules.protocol.frames import LANDMARK_SCALE, decode_frames, read_frames, unpacked
from server import limits
from tests.support.rooms import LIBRARY

WEB = Path(__file__).parents[2] / "clients/web"
FRAME_MS = 1000 / 30
THROW = Schedule.starting(1000, move_ms=700, lead_ms=120)


def messages(hands, order, frame_ms=FRAME_MS):
    sieve = Sieve()
    sifted = (sieve.sift(filmed(each, n * frame_ms), order, 0) for n, each in enumerate(hands))
    return [decode_frames(message, np.inf) for message in sifted if message]


def ink(hands, order):
    easel, frames = (
        ArtistTools(Canvas(0, recorded=False)),
        [frame for (frame,) in messages(hands, order)],
    )
    for sighting in read_frames(frames, LIBRARY.recogniser):
        easel.follow_hand(sighting, 0, inking=True)
    return visible_lines(easel.board), len(frames)


@pytest.mark.parametrize("doodle", DOODLES)
def test_sifted_ink_stays_within_the_brush(doodle):
    hands = [[hand_at(to, pinching=pinching)] for to, pinching in movements(doodle)]
    (whole, all_frames), (sifted, frames) = ink(hands, CameraOrder()), ink(hands, ONE_HAND)
    assert frames < 0.8 * all_frames
    for points, line in zip(whole, sifted, strict=True):
        along = np.linspace(line[:-1], line[1:], 30).reshape(-1, 2)
        strayed = np.linalg.norm(points[:, None] - along, axis=2).min(axis=1)
        assert strayed.max() < BRUSH_WIDTHS[1]


@pytest.mark.parametrize("step", [20, 20j])
def test_a_quick_hand_sends_every_frame(step):
    hands = [[hand_at(100 + 100j + n * step, pinching=True)] for n in range(10)]
    assert len(messages(hands, ONE_HAND)) == 10


def test_a_pinch_and_a_lost_hand_are_sent_at_once():
    still = [[hand_at(400 + 300j, pinching=False)]] * 3
    sent = messages([*still, [hand_at(400 + 300j, pinching=True)], []], ONE_HAND)
    assert [round(frame.captured_ms / FRAME_MS) for (frame,) in sent] == [0, 2, 3, 4]


@pytest.mark.parametrize("classic", [False, True])
@pytest.mark.parametrize("frame_ms", [FRAME_MS, 50, 83, 250])
@pytest.mark.parametrize("delay_ms", [20, 150])
def test_gathering_changes_nothing_that_arrives_in_time(classic, frame_ms, delay_ms):
    def arrived(order, by_ms):
        sent = messages([[]] * 100, order, frame_ms)
        return [f for each in sent if each[-1].captured_ms + delay_ms < by_ms for f in each]

    order = against_machine(THROW, classic=classic)
    at_once = CameraOrder(spans=[span.model_copy(update={"gather": False}) for span in order.spans])
    for by_ms in (THROW.cutoff_ms, THROW.end_ms):
        assert arrived(order, by_ms) == arrived(at_once, by_ms) != []


def test_the_slowest_throw_is_gathered_within_the_size_of_a_message():
    slowest = Schedule.starting(1000, move_ms=2500, lead_ms=2400)
    sent = messages([[]] * 300, against_machine(slowest, classic=True), frame_ms=1000 / 60)
    frame = filmed([hand_at(0, pinching=False)], 0)
    with_world = frame._replace(world_landmarks=frame.landmarks).encode()
    assert max(map(len, sent)) * len(with_world) <= limits.MESSAGE_BYTES


def test_frames_held_before_a_pause_are_not_sent_after_it():
    sieve, order = Sieve(), against_machine(THROW, classic=False)
    assert not any(sieve.sift(filmed([], at_ms), order, 0) for at_ms in range(990, 1500, 30))
    after = filmed([], 5000 + THROW.cutoff_ms - 1)
    assert sieve.sift(after, order, 5000) == after.encode()


@pytest.mark.parametrize("order", [ONE_HAND, against_machine(THROW, classic=False), CameraOrder()])
def test_the_pages_sieve_sends_the_same(order):
    steps = list(movements(DOODLES[1]))
    frames = [filmed([hand_at(to, pinching=p)], n * FRAME_MS) for n, (to, p) in enumerate(steps)]
    origins_ms = [0 if number < 45 else 400 for number in range(len(frames))]
    given = [
        [frame.captured_ms, unpacked(frame.landmarks, LANDMARK_SCALE).ravel().tolist(), origin_ms]
        for frame, origin_ms in zip(frames, origins_ms, strict=True)
    ]
    script = f"""
        import {{ Sieve }} from "./src/camera/sieve";
        const [sieve, order] = [new Sieve(), {order.model_dump_json()}];
        console.log(JSON.stringify({json.dumps(given)}.map(([capturedMs, values, originMs]) => {{
          const frame = {{ capturedMs, landmarks: Float32Array.from(values), aspect: 4 / 3 }};
          const message = sieve.sift({{ ...frame, encoded: new ArrayBuffer(1) }}, order, originMs);
          return message?.length ?? 0;
        }})));
    """
    for command in (["npx", "--no", "--", "esbuild", "--bundle"], ["node"]):
        script = subprocess.check_output(command, input=script, cwd=WEB, text=True)
    sieve, size = Sieve(), len(frames[0].encode())
    sent = [sieve.sift(frame, order, ms) for frame, ms in zip(frames, origins_ms, strict=True)]
    assert json.loads(script) == [len(message) // size for message in sent]
