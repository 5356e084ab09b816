import json

import cv2
import numpy as np
import pytest

from benchmarks.local_server import LocalServer
from game_rules.hands.recogniser import Recogniser
from tests.support.command_line import handplay
from tests.support.models import printed, row

QUICKLY = ("--no-preview", "--countdown", 0, "--seconds", 0.3)


async def test_captured_hands_train_a_recogniser_that_a_server_uses(real_data, tmp_path, lessons):
    poses, weights = tmp_path / "class.jsonl", tmp_path / "class.npz"
    photo = real_data / "hands/photos/sign-language-digits/1-IMG_1119.jpg"
    options = ["--source", photo, "--only", "one", "--person", "p1", "-o", poses]
    assert b"1: the index finger" in handplay("capture", *options, *QUICKLY).output
    assert list(tmp_path.iterdir()) == [poses]
    first = json.loads(poses.read_text().splitlines()[0])
    assert (first["person"], first["raised"]) == ("p1", [False, True, False, False, False])

    printed("train", "hands", poses, "--steps", 1, "-o", weights)
    tables = printed("evaluate", "hands", poses, "--recogniser", weights)
    assert row(tables, "Finger count")[2] == "100.0%"

    version = Recogniser.from_bytes(weights.read_bytes()).version
    assert version != Recogniser.bundled().version
    with LocalServer(tmp_path / "data", "--recogniser", str(weights)) as server:
        lesson = await lessons.open(server)
        await lesson.start(one_camera=True)
        assert version.encode() in await lesson.log("jsonl")


@pytest.mark.parametrize(("pose", "remedy"), [("six", "choose from fist,"), ("one", "good light")])
def test_a_mistake_gets_one_line_with_its_remedy(tmp_path, pose, remedy):
    cv2.imwrite(str(tmp_path / "wall.png"), np.zeros((48, 64, 3), np.uint8))
    result = handplay("capture", "--source", "wall.png", "--only", pose, *QUICKLY, cwd=tmp_path)
    assert remedy in result.mistake
