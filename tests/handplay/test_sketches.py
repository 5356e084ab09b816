import json
import subprocess
import sys
from pathlib import Path

import pytest

import lab.sketches
from game_rules.errors import UserError
from game_rules.sketches.guesser import Guesser
from tests.support.models import printed, row, saved

STAR = [[[50, 79, 2, 98, 21, 50], [2, 90, 35, 35, 90, 0]]]
TRIANGLE = [[[50, 0, 100, 50], [0, 90, 90, 0]]]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    drawings = [("star", STAR), ("triangle", TRIANGLE), ("cat", []), ("starfish", STAR)]
    saved(Path("class.ndjson"), *({"word": word, "drawing": ink} for word, ink in drawings))
    saved(Path("unlabelled.json"), *({"drawing": ink} for ink in (STAR, [], TRIANGLE)))


def test_each_needs_neither_labels_nor_torch():
    script = "import sys; sys.modules['torch'] = None; import handplay.__main__"
    command = [sys.executable, "-c", script, "evaluate", "sketches", "unlabelled.json", "--each"]
    answers = [json.loads(line)["words"] for line in subprocess.check_output(command).splitlines()]
    assert [words[:1] for words in answers] == [["star"], [], ["triangle"]]
    assert len(answers[0]) == 3


def test_the_summary_counts_silence_as_wrong_and_other_words_apart():
    tables = printed("evaluate", "sketches", "class.ndjson", "--simulate")
    assert "3 drawings of its words and 1 of other words" in tables
    assert row(tables, "As drawn") == ["66.7%", "66.7%", "66.7%", "100.0%", "100.0%"]
    assert row(tables, "In the air")[1] == "66.7%"
    assert row(tables, "cat")[:2] == ["1", "0.0%"]
    assert "better one): 33.3%" in tables


def test_the_baseline_learns_from_a_file():
    tables = printed("evaluate", "sketches", "class.ndjson", "--train", "class.ndjson")
    assert "average of 3 drawings: 66.7%" in tables


def test_a_seed_repeats_training():
    def trained(seed):
        printed("train", "sketches", "class.ndjson", "--steps", 1, "--seed", seed)
        return printed("evaluate", "sketches", "class.ndjson", "--guesser", "sketches.npz")

    assert trained(0) == trained(0) != trained(1)
    assert Guesser(Path("sketches.npz").read_bytes).words == ("star", "triangle")
    assert not Path("sketches.npz.partial").exists()


def test_training_without_torch_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "lab.sketches.training", None)
    monkeypatch.delattr(lab.sketches, "training", raising=False)
    with pytest.raises(UserError, match="`lab` extra"):
        printed("train", "sketches", "class.ndjson")


@pytest.mark.parametrize(
    ("command", "remedy"),
    [
        ("evaluate sketches missing.ndjson", "check the name"),
        ("evaluate sketches unlabelled.json", "add --each"),
        ("evaluate sketches class.ndjson --part tuning", "leave out --part"),
        ("evaluate sketches class.ndjson --guesser class.ndjson", "handplay train sketches"),
        ("train sketches unlabelled.json", "label drawings"),
        ("train sketches class.ndjson -o missing/sketches.npz", "choose another place"),
    ],
)
def test_a_mistake_gets_its_remedy(command, remedy):
    with pytest.raises(UserError, match=remedy):
        printed(*command.split())
