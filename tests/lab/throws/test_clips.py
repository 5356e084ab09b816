import gzip
import json

import pytest

from game_rules.errors import UserError
from lab.throws.clips import read_clips

HAND = [[0.1, 0.2, 0.3]] * 21


def read(tmp_path, *records):
    file = tmp_path / "clips.jsonl"
    file.write_text("".join(f"{json.dumps(each)}\n" for each in records))
    return read_clips(file)


def test_the_reveal_is_the_last_frame_even_if_it_shows_no_hand(tmp_path):
    frames = [{"t_ms": t, "image": HAND} for t in (133.3, 100.1)] + [{"t_ms": 233.3, "image": None}]
    (clip,) = read(tmp_path, {"frames": frames, "label": " Paper", "person": 7, "width": None})
    assert clip.trace.until(-100).times_ms.tolist() == [-133.2, -100]
    assert (clip.move, clip.person, clip.trace.width) == ("paper", "7", 640)


def test_world_landmarks_are_kept_only_if_every_hand_has_them(tmp_path):
    full, bare = {"t_ms": 0, "image": HAND, "world": HAND}, {"t_ms": 33, "image": HAND}
    whole, mixed = read(tmp_path, {"frames": [full]}, {"frames": [full, bare]})
    assert whole.trace.world.shape == (1, 21, 3)
    assert mixed.trace.world is None


def test_a_gzipped_windows_file_with_an_empty_clip_is_read(tmp_path):
    file = tmp_path / "clips"
    file.write_bytes(gzip.compress('{"frames": [], "label": "wave"}\r\n\r\n'.encode("utf-8-sig")))
    (clip,) = read_clips(file)
    assert (clip.trace.image.shape, clip.move) == ((0, 21, 3), None)


@pytest.mark.parametrize(
    ("record", "reason"),
    [
        ([], "not a JSON object"),
        ({"image": HAND}, "frames: Field required"),
        ({"frames": [{"image": HAND}]}, "frames.0.t_ms"),
        ({"frames": [{"t_ms": 0, "image": HAND[1:]}]}, "frames.0.image"),
        ({"frames": [{"t_ms": float("nan"), "image": None}]}, "frames.0.t_ms"),
        ({"frames": [], "width": 0}, "width"),
    ],
)
def test_a_bad_line_is_named(tmp_path, record, reason):
    with pytest.raises(UserError, match=f"Line 2 .*{reason}"):
        read(tmp_path, {"frames": []}, record)


def test_an_empty_file_is_refused(tmp_path):
    with pytest.raises(UserError, match="is empty"):
        read(tmp_path)
