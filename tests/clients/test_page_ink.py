"""The arithmetic of a page's ink, without a browser."""

import json
import random
from itertools import pairwise

import pytest

from clients.games.air_art.doodles import DOODLES, hand_at, movements
from clients.simulated.hand import filmed
from game_rules.games.air_art.artist_tools import ArtistTools
from game_rules.ink.canvas import Canvas, decode_marks
from game_rules.protocol.frames import LANDMARK_SCALE, read_frames, unpacked
from tests.support.rooms import LIBRARY
from tests.support.typescript import printed_by


@pytest.mark.parametrize("mirrored", [False, True])
def test_the_servers_numbers_put_a_hand_where_its_own_marks_are(mirrored):
    steps = enumerate(movements(DOODLES[1]))
    frames = [filmed([hand_at(to, pinching=pinching)], 33 * n) for n, (to, pinching) in steps]
    tools = ArtistTools(Canvas(0, recorded=True), mirrored=mirrored)
    for sighting in read_frames(frames, LIBRARY.recogniser):
        tools.follow_hand(sighting, sighting.stage_ms, inking=True)
    given = [
        [frame.captured_ms, unpacked(frame.landmarks, LANDMARK_SCALE).ravel().tolist()]
        for frame in frames
    ]
    places = printed_by(f"""
        import {{ anchorOf, onBoard, project, steadied }} from "./src/ink/mapping";
        const {{ anchors, camera, smoothing }} = {tools.cues[-1].snapshot().model_dump_json()};
        let hand = null;
        console.log(JSON.stringify({json.dumps(given)}.map(([atMs, landmarks]) => {{
          hand = steadied(hand, project(anchorOf(landmarks, anchors), camera), atMs, smoothing);
          return onBoard(hand.position);
        }})));
    """)
    for place, mark in zip(places, decode_marks(tools.canvas.recording), strict=True):
        assert (place["x"], place["y"]) == pytest.approx((mark.x, mark.y), abs=0.1)


def test_marks_that_arrive_unevenly_are_shown_evenly_and_soon():
    chance = random.Random(0)
    arrivals_ms = {33 * n + 80 + chance.randrange(25): 33 * n for n in range(120)}
    shown_ms = printed_by(f"""
        import {{ Playout }} from "./src/ink/playout";
        const [playout, madeMs, shownMs] = [new Playout(), {json.dumps(arrivals_ms)}, []];
        for (let nowMs = 0; nowMs < 5000; nowMs++) {{
          if (nowMs in madeMs) playout.add([{{ atMs: madeMs[nowMs] }}], nowMs);
          for (const _ of playout.takeDue(nowMs)) shownMs.push(nowMs);
        }}
        console.log(JSON.stringify(shownMs));
    """)

    def unevenness_ms(times_ms):
        return sum(abs(later - earlier - 33) for earlier, later in pairwise(times_ms))

    assert unevenness_ms(shown_ms) < unevenness_ms(arrivals_ms) / 5
    assert all(0 <= shown - came <= 30 for shown, came in zip(shown_ms, arrivals_ms, strict=True))
