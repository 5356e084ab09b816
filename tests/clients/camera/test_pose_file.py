import gzip

import numpy as np
import pytest

from clients.camera.pose_file import PoseFile
from clients.camera.pose_list import POSES
from clients.camera.source import Picture
from clients.camera.tracker import Sight
from clients.catalogue import text
from clients.simulated.hand import posed
from game_rules.errors import UserError
from game_rules.hands.recogniser import Recogniser
from lab.hands.evaluation import compare
from lab.hands.labels import labelled
from lab.hands.poses import read_poses

PICTURE = Picture(np.zeros((48, 48, 3), np.uint8), 0)


def showing(pose):
    return Sight(PICTURE, posed(pose.example, pose.pinch)[None] + 0.5)


def test_every_pose_has_words_and_labels_that_fit_its_example(tmp_path):
    file = PoseFile(tmp_path / "class.jsonl", "p1", "class", pictures=False)
    for pose in POSES:
        assert text(f"pose.{pose.name}")
        file.add(pose, showing(pose))
    poses = read_poses(tmp_path / "class.jsonl")
    assert len(labelled(poses).hands) == len(POSES)
    for tally in compare(Recogniser.bundled(), poses).ours:
        assert tally.right == tally.total > 0


def test_earlier_lines_are_kept_and_everything_is_private(tmp_path):
    path = tmp_path / "class.jsonl"
    path.write_text('{"image": null, "person": "earlier"}')
    PoseFile(path, "p2", "class", pictures=True).add(POSES[0], showing(POSES[0]))
    assert [pose.person for pose in read_poses(path)] == ["earlier", "p2"]
    (picture,) = (tmp_path / "class-pictures").iterdir()
    assert picture.stem in path.read_text()
    assert not any(each.stat().st_mode & 0o077 for each in (path, picture, picture.parent))


@pytest.mark.parametrize(
    ("name", "data"), [("a.jsonl", gzip.compress(b"{}", mtime=0)), ("a.json", b"{}")]
)
def test_another_kind_of_file_is_left_alone(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(UserError, match=r"plain \.jsonl"):
        PoseFile(tmp_path / name, "p1", "class", pictures=False)
    assert (tmp_path / name).read_bytes() == data
