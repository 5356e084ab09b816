import gzip
import json
from pathlib import Path

import pytest

from game_rules.errors import UserError
from lab.hands.poses import read_data_folder, read_poses, square_hands


def line(**changes: object) -> str:
    pose = {"image": [[0.5, 0.5, 0]] * 21, "width": 640, "height": 480, "fingers": 2}
    return json.dumps(pose | changes) + "\n"


@pytest.mark.parametrize(
    "data",
    [
        pytest.param((line() * 2).encode(), id="plain"),
        pytest.param(gzip.compress((line() * 2).encode()), id="gzipped, whatever its name"),
        pytest.param(f"\ufeff{line()}\n{line()}".replace("\n", "\r\n").encode(), id="from Notepad"),
        pytest.param((line(person=7, note="left") * 2).encode(), id="more fields"),
    ],
)
def test_poses_are_read_in_square_units(tmp_path: Path, data: bytes) -> None:
    (file := tmp_path / "poses.jsonl").write_bytes(data)
    poses = read_poses(file)
    assert [pose.count for pose in poses] == [2, 2]
    assert square_hands(poses)[0, 0].tolist() == [0.5, 0.375, 0]


@pytest.mark.parametrize(
    ("bad", "named"),
    [
        ("{", "not a JSON object"),
        ("[1]", "not a JSON object"),
        ("{}", "image"),
        (line(image=[[0, 0, 0]] * 20), "image"),
        (line(image=[[0, 0]] * 21), "image"),
        (line(image=[[float("nan"), 0, 0]] * 21), "image"),
        (line(width=0), "width"),
        (line(height=None), "width and height"),
        (line(fingers=6), "fingers"),
        (line(rps="lizard"), "rps"),
        (line(raised=[True] * 4), "raised"),
        (line(raised=[True] * 5), "different counts"),
    ],
    ids=lambda text: text[-20:],
)
def test_a_bad_line_is_named_by_number(tmp_path: Path, bad: str, named: str) -> None:
    (file := tmp_path / "poses.jsonl").write_text(f"{line()}\n{bad}")
    with pytest.raises(UserError, match=f"Line 3 of .*{named}"):
        read_poses(file)


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"\n", "empty"),
        (gzip.compress(line().encode(), mtime=0)[:-9], "cut short"),
        (b"\xff\xd8", "UTF-8"),
    ],
    ids=["empty", "cut short", "a picture"],
)
def test_an_unreadable_file_says_why(tmp_path: Path, data: bytes, reason: str) -> None:
    (file := tmp_path / "poses.jsonl").write_bytes(data)
    with pytest.raises(UserError, match=reason):
        read_poses(file)


def test_a_data_folder_may_be_named_at_any_level(tmp_path: Path) -> None:
    (poses := tmp_path / "hands" / "poses").mkdir(parents=True)
    with pytest.raises(UserError, match="no pose files"):
        read_data_folder(tmp_path)
    (poses / "class.jsonl").write_text(line())
    assert [len(read_data_folder(folder)) for folder in (tmp_path, poses.parent, poses)] == [1] * 3
