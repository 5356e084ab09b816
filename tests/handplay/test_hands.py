import json
import subprocess
import sys
from itertools import product
from pathlib import Path

import pytest

import lab.hands
from clients.simulated.hand import posed
from game_rules.errors import UserError
from game_rules.hands.recogniser import Recogniser
from tests.support.models import printed, row, saved

FIST, PALM = [False] * 5, [True] * 5


def pose(shown: list[bool], pinching: bool = False, **labels: object) -> dict[str, object]:
    image = posed(shown, pinching) * (1, 4 / 3, 1) + (0.5, 0.7, 0)
    return {"image": image.tolist(), "width": 640, "height": 480, **labels}


@pytest.fixture
def captured(tmp_path: Path) -> Path:
    """A class's own file, with every finger combination."""
    combinations = map(list, product([False, True], repeat=5))
    poses = [pose(up, raised=up, source=f"table {n % 2}") for n, up in enumerate(combinations)]
    return saved(tmp_path / "class.jsonl", *poses)


def test_each_prints_one_answer_for_every_pose_in_order(tmp_path: Path) -> None:
    file = saved(tmp_path / "poses", pose(FIST), {"image": None}, pose(PALM, True), pose(PALM))
    lines = printed("evaluate", "hands", file, "--each").splitlines()
    assert list(map(json.loads, lines)) == [
        {"fingers": 0, "move": "rock", "pinch": False},
        {"fingers": None, "move": None, "pinch": None},
        {"fingers": 3, "move": "paper", "pinch": True},
        {"fingers": 5, "move": "paper", "pinch": False},
    ]


def test_the_summary_counts_no_answer_as_wrong(tmp_path: Path) -> None:
    pointing = [False, True, False, False, False]
    no_hand = {"image": None, "rps": "rock"}
    poses = [pose(FIST, rps="rock", pinch=False), pose(pointing, rps="scissors"), no_hand]
    tables = printed("evaluate", "hands", saved(tmp_path / "poses", *poses))
    assert "2 of 3 poses" in tables
    assert row(tables, "Rock, paper") == ["2", "50.0%", "50.0%", "50.0%", "50.0%"]
    assert row(tables, "Fists called")[:3] == ["1", "0.0%", "0.0%"]
    assert row(tables, "Pinches found")[:2] == ["0", "not available"]
    assert row(tables, "scissors") == ["0", "0", "1"]


def test_evaluating_needs_no_torch(captured: Path) -> None:
    script = "import sys; sys.modules['torch'] = None; import handplay.__main__"
    result = subprocess.run(
        [sys.executable, "-c", script, "evaluate", "hands", captured],
        capture_output=True,
        text=True,
    )
    assert row(result.stdout, "Finger count")[2] == "100.0%"


def test_training_without_torch_names_the_extra(
    captured: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setitem(sys.modules, "lab.hands.training", None)
    monkeypatch.delattr(lab.hands, "training", raising=False)
    with pytest.raises(UserError, match="`lab` extra"):
        printed("train", "hands", captured)


def test_a_class_file_alone_tunes_the_bundled_weights(captured: Path, tmp_path: Path) -> None:
    printed("train", "hands", captured, "--steps", 1, "-o", tmp_path / "class.npz")
    tables = printed("evaluate", "hands", captured, "--recogniser", tmp_path / "class.npz")
    assert Recogniser.bundled().version not in tables
    assert row(tables, "Finger count")[2] == "100.0%"


def test_a_seed_repeats_training_from_a_folder(captured: Path, tmp_path: Path) -> None:
    def version(seed: int) -> str:
        output = tmp_path / "hands.npz"
        printed("train", "hands", captured.parent, "--steps", 2, "--seed", seed, "-o", output)
        return Recogniser.from_bytes(output.read_bytes()).version

    assert version(0) == version(0) != version(1)


def test_validation_reports_each_source_and_their_total(captured: Path) -> None:
    tables = printed("train", "hands", captured, "--validate", "--steps", 1)
    by_source, total = tables.split("Each source")
    assert row(by_source, "Finger count")[0] == "16"
    assert row(total, "Finger count")[0] == "32"


def test_one_persons_pinches_are_validated_by_source_alone(tmp_path: Path) -> None:
    poses = [pose(PALM, True, pinch=True, source=day, person="p1") for day in ("first", "second")]
    file = saved(tmp_path / "own.jsonl", *poses)
    tables = printed("train", "hands", file, "--validate", "--steps", 1)
    assert "Each source" in tables
    assert "people" not in tables


@pytest.mark.parametrize(
    ("command", "remedy"),
    [
        ("evaluate hands missing.jsonl", "check the name"),
        ("evaluate hands unlabelled.jsonl", "add --each"),
        ("evaluate hands class.jsonl --recogniser missing.npz", "check the name"),
        ("evaluate hands class.jsonl --recogniser class.jsonl", "handplay train hands"),
        ("evaluate hands class.jsonl --train unlabelled.jsonl", "give poses with"),
        ("train hands class.jsonl --steps 1 -o class.jsonl", "would be lost"),
        ("train hands . --steps 1 -o class.jsonl", "with .npz"),
        ("train hands unlabelled.jsonl", "give poses with"),
        ("train hands class.jsonl -o missing/hands.npz", "choose another place"),
    ],
)
def test_a_mistake_gets_its_remedy(
    captured: Path, monkeypatch: pytest.MonkeyPatch, command: str, remedy: str
) -> None:
    monkeypatch.chdir(captured.parent)
    saved(Path("unlabelled.jsonl"), pose(FIST))
    with pytest.raises(UserError, match=remedy):
        printed(*command.split())
