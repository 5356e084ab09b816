import math
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game_rules.protocol.frames import MOST_HANDS, HandsFrame, Pointer, decode_frames, read_frames
from game_rules.refusal import Refusal
from tests.support.rooms import LIBRARY, refused

IMAGE = np.random.default_rng(0).uniform(-0.2, 1.2, (2, 21, 3)).astype(np.float32)
FRAME = HandsFrame.of(IMAGE, 640, 320, 1234.5).encode()


def test_hands_come_back_in_square_units():
    (frame,) = decode_frames(FRAME, 2000)
    assert frame.captured_ms == 1234.5
    np.testing.assert_allclose(frame.hands(), IMAGE * [1, 0.5, 1], atol=1e-4)


def test_a_capture_time_is_never_later_than_its_arrival():
    assert decode_frames(FRAME, 1000)[0].captured_ms == 1000


def test_several_frames_may_share_a_message():
    frames = [
        HandsFrame.of(IMAGE, 640, 320, 1, world=IMAGE / 8),
        HandsFrame.of(IMAGE[:0], 320, 640, 2),
        HandsFrame.of(IMAGE[:1], 640, 320, 3),
    ]
    assert decode_frames(b"".join(each.encode() for each in frames), 9) == frames


def test_a_pointer_comes_back():
    assert decode_frames(Pointer(0, 1, True).encode(), 0) == [Pointer(0, 1, True)]


@pytest.mark.parametrize(
    "data",
    [
        b"",
        FRAME[:-1],
        FRAME + b"\0",
        FRAME + FRAME[:-1],
        FRAME + Pointer(0, 1, True).encode(),
        b"\x09" + FRAME[1:],
        HandsFrame.of(IMAGE, 0, 480, 0).encode(),
        HandsFrame.of(IMAGE, 640, 480, math.nan).encode(),
        HandsFrame.of(IMAGE, 640, 480, -math.inf).encode(),
        HandsFrame.of(IMAGE[[0] * (MOST_HANDS + 1)], 640, 480, 0).encode(),
    ],
    ids=[
        "empty",
        "cut",
        "long",
        "second cut",
        "mixed",
        "kind",
        "no width",
        "nan",
        "infinite",
        "too many hands",
    ],
)
def test_a_malformed_frame_is_refused(data):
    with refused("bad_message"):
        decode_frames(data, 0)


@given(st.binary(min_size=len(FRAME) - 2, max_size=len(FRAME) - 2))
def test_any_bytes_are_refused_or_read_as_finite(rest):
    with suppress(Refusal):
        (sighting,) = read_frames(decode_frames(FRAME[:2] + rest, 0), LIBRARY.recogniser)
        assert np.isfinite(sighting.hands).all()
        assert all(0 <= reading.pinch <= 1 for reading in sighting.readings)
