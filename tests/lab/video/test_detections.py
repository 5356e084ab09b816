import numpy as np
import pytest

from game_rules.errors import UserError
from lab.video.clip import Clip
from lab.video.detections import Detection, Detections, Letterbox, choose
from lab.video.geometry import Box, Size
from tests.lab.video.scenes import greys, write_clip


@pytest.mark.parametrize("scale", [1, 2])
def test_a_frame_is_shrunk_and_centred_in_a_black_square(scale):
    letterbox = Letterbox(Size(960, 540).times(scale))
    square = letterbox.around(np.full((540 * scale, 960 * scale, 3), 255, np.uint8))
    assert square.shape == (1248, 1248, 3)
    assert square[354:894, 144:1104].sum() == square.sum() == 255 * 3 * 960 * 540
    assert letterbox.in_frame(Box(544, 554, 100, 80)) == Box(400, 200, 100, 80).times(scale)


def test_the_largest_is_taken_first_and_then_the_nearest():
    small, large = (Detection("ball", 0.9, box) for box in (Box(0, 0, 5, 5), Box(90, 0, 20, 20)))
    assert choose([small, large], None) == large
    assert choose([large, small], Box(10, 10)) == small
    assert choose([], Box(10, 10)) is None


def test_records_serve_only_their_own_clip_and_model(tmp_path, yard_clip):
    def runs(clip, model):
        found = [Detection("cat", 0.3, Box(60, 130, 9, 9))]
        detections = Detections(Clip(clip), model, tmp_path / "d.jsonl", lambda _: lambda _: found)
        detections.at(1)
        return detections.runs

    other = write_clip(tmp_path / "other.mp4", greys(2))
    assert [runs(yard_clip, "a"), runs(other, "a"), runs(yard_clip, "b")] == [1, 1, 1]
    assert runs(yard_clip, "a") == 0

    (tmp_path / "d.jsonl").write_text("{}")
    with pytest.raises(UserError, match="delete it"):
        runs(yard_clip, "a")
