import json

import pytest
from typer.testing import CliRunner

from game_rules.errors import UserError
from handplay.main import app
from tests.lab.gestures.waves import wave


def evaluate(*arguments):
    command = ["evaluate", "gestures", *map(str, arguments)]
    result = CliRunner().invoke(app, command, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def rows(text):
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in text.splitlines()]


def saved(path, records):
    path.write_text("\n".join(map(json.dumps, records)))
    return path


@pytest.fixture
def taught(tmp_path):
    labels = {"left": 0, "right": 1, "rest": None}
    records = [
        {"label": k, "samples": wave(v, seed)} for k, v in labels.items() for seed in range(3)
    ]
    return saved(tmp_path / "taught.jsonl", records)


def test_each_needs_no_labels_and_rest_and_strangers_never_fire(tmp_path, taught):
    recordings = [
        wave(1, 9),
        wave(None, 9),
        wave(0, 9) + wave(None, 9) + wave(1, 9),
        [[0, 0, -1000]],
    ]
    file = saved(tmp_path / "test.jsonl", [{"samples": samples} for samples in recordings])
    answers = [
        json.loads(line) for line in evaluate(file, "--train", taught, "--each").splitlines()
    ]
    assert answers[:2] == [{"label": "right", "fired": ["right"]}, {"label": "rest", "fired": []}]
    assert [answer["fired"] for answer in answers[2:]] == [["left", "right"], []]


def test_each_person_is_judged_by_their_own_examples(tmp_path):
    records = [
        {"person": person, "label": label, "samples": wave(axis, 0)}
        for person, labels in {"Ann": "ab", "Bo": "ba"}.items()
        for axis, label in enumerate(labels)
    ]
    file = saved(
        tmp_path / "test.jsonl", [{"person": p, "samples": wave(0, 1)} for p in ("Bo", "Ann")]
    )
    lines = evaluate(file, "--train", saved(tmp_path / "train.jsonl", records), "--each")
    assert [json.loads(line)["label"] for line in lines.splitlines()] == ["b", "a"]


def test_the_summary_counts_mistakes_and_false_events(tmp_path, taught):
    labels = {"left": 0, "right": 0, "none": 1}
    file = saved(
        tmp_path / "test.jsonl", [{"label": k, "samples": wave(v, 9)} for k, v in labels.items()]
    )
    table = rows(evaluate(file, "--train", taught))
    assert ["everyone", "3", "2", "50.0%", "50.0%", "50.0%", "50.0%"] in table
    assert ["everyone", "3", "2", "50.0%", "50.0%", "0.0%", "50.0%", "50.00"] in table
    assert ["right", "1", "0"] in table


def test_a_small_file_is_split_into_examples_and_tests(taught):
    assert ["everyone", "2", "3", "0.0%", "0.0%", "0.0%", "0.0%"] in rows(evaluate(taught))
    assert len(evaluate(taught, "--each").splitlines()) == 9


@pytest.mark.parametrize(
    ("options", "remedy"),
    [([], "add --train"), (["--each"], "add --train"), (["--train"], "label")],
)
def test_nothing_to_learn_from(tmp_path, options, remedy):
    file = saved(tmp_path / "test.jsonl", [{"samples": wave(0, 0)}])
    with pytest.raises(UserError, match=remedy):
        evaluate(file, *options, *[file] * (options == ["--train"]))


@pytest.mark.long
def test_half_the_classic_error_on_real_recordings(real_data):
    motion = real_data / "motion"
    table = rows(evaluate(motion / "gestures.jsonl.gz", "--everyday", motion / "everyday.jsonl.gz"))
    means = [row for row in table if row[:2] in (["Mean", "12"], ["Mean", "5"])]
    errors = [[float(cell.rstrip("%")) for cell in row[3:]] for row in means[:2]]
    assert [classic for classic, *_ in errors] == [21.7, 13.4]
    assert all(combined <= classic / 2 for classic, *_, combined in errors)
    assert all(float(row[-1]) <= 0.5 for row in means[2:])
