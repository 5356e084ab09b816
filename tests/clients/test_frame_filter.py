"""What leaving frames out costs a game: each is played with every frame, and filtered."""

import json
from dataclasses import replace

import numpy as np
import pytest

from clients.frame_filter import FrameFilter
from clients.games.air_art.doodles import DOODLES, hand_at, movements
from clients.simulated.hand import filmed
from game_rules.games.air_art.artist_tools import ArtistTools
from game_rules.games.air_art.visible_ink import visible_lines
from game_rules.games.rps.schedule import Schedule
from game_rules.games.rps.streaming import against_machine
from game_rules.ink.brush import ONE_HAND
from game_rules.ink.canvas import BRUSH_WIDTHS, Canvas
from game_rules.protocol.camera_order import CameraOrder
from game_rules.protocol.frames import LANDMARK_SCALE, read_frames, unpacked
from tests.support.rooms import LIBRARY, Class
from tests.support.typescript import printed_by

FRAME_MS = 1000 / 30
THROW = Schedule.starting(1000, move_ms=700, lead_ms=120)


def frames_sent(hands, order):
    frame_filter = FrameFilter()
    frames = (filmed(each, n * FRAME_MS) for n, each in enumerate(hands))
    return [frame for frame in frames if frame_filter.passes(frame, order, 0)]


def ink(hands, order):
    tools, frames = ArtistTools(Canvas(0, recorded=False)), frames_sent(hands, order)
    for sighting in read_frames(frames, LIBRARY.recogniser):
        tools.follow_hand(sighting, sighting.stage_ms, inking=True)
    return visible_lines(tools.canvas), len(frames)


@pytest.mark.parametrize("doodle", DOODLES)
def test_filtered_ink_stays_within_the_brush(doodle):
    hands = [[hand_at(to, pinching=pinching)] for to, pinching in movements(doodle)]
    (whole, all_frames), (filtered, frames) = ink(hands, CameraOrder()), ink(hands, ONE_HAND)
    assert frames < 0.8 * all_frames
    for points, line in zip(whole, filtered, strict=True):
        along = np.linspace(line[:-1], line[1:], 30).reshape(-1, 2)
        strayed = np.linalg.norm(points[:, None] - along, axis=2).min(axis=1)
        assert strayed.max() < BRUSH_WIDTHS[1]


@pytest.mark.parametrize("step", [20, 20j])
def test_a_quick_hand_sends_every_frame(step):
    hands = [[hand_at(100 + 100j + n * step, pinching=True)] for n in range(10)]
    assert len(frames_sent(hands, ONE_HAND)) == 10


def test_a_pinch_and_a_lost_hand_are_sent_at_once():
    still = [[hand_at(400 + 300j, pinching=False)]] * 3
    sent = frames_sent([*still, [hand_at(400 + 300j, pinching=True)], []], ONE_HAND)
    assert [round(frame.captured_ms / FRAME_MS) for frame in sent] == [0, 2, 3, 4]


def test_a_clock_that_is_set_back_does_not_silence_a_camera():
    frame_filter = FrameFilter()
    passed = [frame_filter.passes(filmed([], at_ms), ONE_HAND, 0) for at_ms in (5000, 5001, 4000)]
    assert passed == [True, False, True]


@pytest.mark.parametrize("order", [ONE_HAND, against_machine(THROW, classic=False), CameraOrder()])
def test_the_pages_filter_passes_the_same(order):
    steps = list(movements(DOODLES[1]))
    frames = [filmed([hand_at(to, pinching=p)], n * FRAME_MS) for n, (to, p) in enumerate(steps)]
    origins_ms = [0 if number < 45 else 400 for number in range(len(frames))]
    given = [
        [frame.captured_ms, unpacked(frame.landmarks, LANDMARK_SCALE).ravel().tolist(), origin_ms]
        for frame, origin_ms in zip(frames, origins_ms, strict=True)
    ]
    script = f"""
        import {{ FrameFilter }} from "./src/camera/frameFilter";
        const [filter, order] = [new FrameFilter(), {order.model_dump_json()}];
        console.log(JSON.stringify({json.dumps(given)}.map(([capturedMs, values, originMs]) => {{
          const frame = {{ capturedMs, landmarks: Float32Array.from(values), aspect: 4 / 3 }};
          return filter.passes(frame, order, originMs);
        }})));
    """
    passes = FrameFilter().passes
    passed = [passes(frame, order, ms) for frame, ms in zip(frames, origins_ms, strict=True)]
    assert printed_by(script) == passed


@pytest.mark.parametrize(("crowded", "sent"), [(False, 20), (True, 10)])
def test_only_a_crowded_server_does_without_a_slow_hands_frames(crowded, sent):
    group = Class(2, library=replace(LIBRARY, is_crowded=lambda: crowded))
    group.start()
    hands = [[hand_at(400 + 300j, pinching=True)]] * 20
    assert len(frames_sent(hands, group.view(group.artist).camera)) == sent
