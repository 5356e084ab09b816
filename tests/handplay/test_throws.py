import json
import subprocess
import sys
from itertools import product

import numpy as np
import pytest

from clients.simulated.hand import posed
from game_rules.errors import UserError
from game_rules.hands.reading import MOVE_FINGERS
from game_rules.throws.moves import MOVES
from tests.support.models import printed, row, saved


def answers(*arguments):
    lines = printed("evaluate", "throws", "--each", *arguments).splitlines()
    return [json.loads(line)["move"] for line in lines]


def image(raised):
    return (posed(raised) * (1, 4 / 3, 1) + (0.5, 0.7, 0)).round(4).tolist()


def clip(shown, opens_at=3, frames=8, **fields):
    moves = ["rock" if n < opens_at else shown for n in range(frames)]
    hands = [shown and image([False, *MOVE_FINGERS[move]]) for move in moves]
    return {"frames": [{"t_ms": n * 33, "image": hand} for n, hand in enumerate(hands)], **fields}


@pytest.fixture
def plain(tmp_path):
    return saved(tmp_path / "plain", *(clip(move, label=move) for move in MOVES))


@pytest.fixture
def pose_folder(tmp_path):
    combinations = list(product([False, True], repeat=5))
    poses = [
        {"image": image(up), "width": 640, "height": 480, "raised": up, "source": source}
        for source in ("front row", "back row")
        for up in combinations
    ]
    (tmp_path / "poses").mkdir()
    return saved(tmp_path / "poses" / "class.jsonl", *poses).parent


def test_each_answers_every_clip_in_order_and_ours_needs_fewer_frames(tmp_path):
    clips = clip("scissors"), clip(None, opens_at=0), clip("paper", opens_at=0, frames=3)
    file = saved(tmp_path / "clips", *clips)
    assert answers(file, "--lead-ms", 60) == ["scissors", None, "paper"]
    assert answers(file, "--lead-ms", 60, "--model", "centroid") == ["scissors", None, None]


@pytest.mark.parametrize("model", ["ours", "centroid"])
def test_the_lead_hides_the_last_frames(tmp_path, model):
    file = saved(tmp_path / "clips", clip("paper", opens_at=5))
    assert answers(file, "--model", model, "--lead-ms", 66) == ["paper"]
    assert answers(file, "--model", model, "--lead-ms", 67) == ["rock"]


@pytest.mark.parametrize("model", ["ours", "centroid"])
def test_both_models_learn_from_a_training_file(tmp_path, plain, model):
    relabelled = [clip(MOVES[n - 1], label=move) for n, move in enumerate(MOVES)] * 6
    training = saved(tmp_path / "training", *relabelled)
    learned = answers(plain, "--model", model, "--train", training, "--lead-ms", 60)
    assert learned == ["paper", "scissors", "rock"]


def test_no_habit_is_learned_from_a_files_order(tmp_path):
    labels = ["paper"] * 11 + ["rock"] * 10 + ["scissors"] * 10
    training = saved(tmp_path / "sorted", *(clip(move, opens_at=7, label=move) for move in labels))
    assert answers(saved(tmp_path / "unseen", {"frames": []}), "--train", training) == ["paper"]


def test_the_summary_keeps_motion_and_habit_apart(tmp_path):
    clips = [clip("paper", opens_at=1), clip("paper", opens_at=7), clip(None, opens_at=0)]
    file = saved(tmp_path / "clips", *(each | {"label": "paper"} for each in clips), clip("rock"))
    text = printed("evaluate", "throws", file, "--lead-ms", 130)
    assert "3 of 4 clips" in text
    assert "artificial" in text
    assert row(text, "Coverage")[1:] == ["66.7% (2 / 3)", "33.3% (1 / 3)", "33.3% (1 / 3)"]
    assert row(text, "Accuracy")[1:] == ["50.0% (1 / 2)", "100.0% (1 / 1)", "0.0% (0 / 1)"]
    assert row(text, "Always") == ["not available"] * 4
    assert row(text.split("\nOurs\n")[1], "paper") == ["1", "1", "0", "1"]


def test_too_little_training_leaves_the_classic_model_with_no_answer(plain):
    text = printed("evaluate", "throws", plain, "--train", plain, "--lead-ms", 60)
    assert "needs 3 training clips" in text
    assert row(text, "Accuracy")[:2] == ["not available", "100.0% (3 / 3)"]
    assert row(text, "Always")[1] == "33.3% (1 / 3)"
    assert answers(plain, "--train", plain, "--model", "centroid") == [None] * 3


def test_scoring_and_training_need_labels(tmp_path, plain):
    unlabelled = saved(tmp_path / "unlabelled", clip("rock"))
    for arguments in ([unlabelled], [plain, "--each", "--train", unlabelled]):
        with pytest.raises(UserError, match=r"No clip in .*unlabelled"):
            printed("evaluate", "throws", *arguments)


def test_evaluating_needs_no_torch(plain):
    script = "import sys; sys.modules['torch'] = None; from handplay.main import main; main()"
    command = [sys.executable, "-c", script, "evaluate", "throws", plain, "--train", plain]
    assert b"Coverage" in subprocess.run(command, capture_output=True, check=True).stdout


def test_training_gives_weights_that_name_plain_throws(tmp_path, pose_folder, plain):
    weights = tmp_path / "throws.npz"
    printed("train", "throws", pose_folder, "-o", weights, "--steps", 100)
    assert answers(plain, "--predictor", weights, "--lead-ms", 30) == list(MOVES)


def test_training_refuses_what_it_cannot_use_before_it_starts(tmp_path, pose_folder):
    with pytest.raises(UserError, match="choose another place"):
        printed("train", "throws", pose_folder, "-o", tmp_path / "missing" / "throws.npz")
    saved(pose_folder / "class.jsonl", {"image": image([True] * 5), "width": 4, "height": 3})
    with pytest.raises(UserError, match="has a label"):
        printed("train", "throws", pose_folder, "-o", tmp_path / "throws.npz")


@pytest.mark.long
def test_the_same_seed_gives_the_same_weights(tmp_path, pose_folder):
    files = [tmp_path / f"{name}.npz" for name in "abc"]
    for file, seed in zip(files, (1, 1, 2), strict=True):
        printed("train", "throws", pose_folder, "-o", file, "--steps", 20, "--seed", seed)
    first, again, other = (np.load(file)["frame_layers"].tobytes() for file in files)
    assert first == again != other


@pytest.mark.long
@pytest.mark.timeout(600)
def test_validation_leaves_out_each_source(pose_folder):
    text = printed("train", "throws", pose_folder, "--validate", "--steps", 100)
    assert "Left out: front row" in text
    pooled = text.split("Each source left out in turn")[1]
    assert float(row(pooled, "Ours, untrained")[0].strip("%")) > 80
