import re
import sys

import numpy as np
import pytest
import torch
from PIL import Image

from game_rules.errors import UserError
from lab.teaching import pictures
from tests.support.command_line import handplay
from tests.support.models import printed


@pytest.fixture
def lab(tmp_path):
    torch.set_num_threads(1)

    def run(command, *arguments):
        text = printed("lab", command, *arguments, "-o", tmp_path / "out")
        for chart in "curves", "confusion":
            with Image.open(tmp_path / f"out/{command}-{chart}.png") as picture:
                assert len(picture.getcolors(2**24)) > 10
        return text

    return run


def percent(title, output):
    return float(re.search(rf"{title}: ([\d.]+)% right", output)[1])


def coloured_classes(folder, count=10):
    for name, colour in {"$red^$": (200, 30, 30), "blå": (30, 30, 200)}.items():
        (folder / name).mkdir(parents=True)
        (folder / name / "._0.png").write_text("A Mac leaves these behind.")
        for number in range(count):
            picture = Image.new("RGB", (40 + number, 30), tuple(np.add(colour, number).tolist()))
            picture.save(folder / name / f"{number}.{'JPG' if number % 2 else 'png'}")
    return folder


def test_symbols_reports_on_generated_and_real_ones(lab, real_data):
    output = lab("symbols", real_data)
    assert re.search(r"total .* 1,283 .* 49,860", output)
    assert percent("Generated test set", output) >= 95
    assert percent("Real handwriting", output) >= 90
    assert "of 4,500" in output


def test_pictures_learns_a_folder_for_each_class(lab, tmp_path):
    output = lab("pictures", coloured_classes(tmp_path / "mine"))
    assert "Training on 12 pictures in 2 classes" in output
    assert "100.0% right (4 of 4)" in output


def test_cifar_records_are_a_label_and_three_planes(tmp_path):
    records = [bytes([label % 10, *[255] * 1024, *[0] * 2048]) for label in range(50)]
    (tmp_path / "data_batch_1.bin").write_bytes(b"".join(records))
    experiment, test = pictures.experiment(tmp_path, epochs=1, seed=0)
    assert experiment.classes[test.labels[3]] == "cat"
    assert [len(each.labels) for each in (experiment.training, experiment.validation)] == [30, 10]
    assert test.inputs.mean(axis=(0, 2, 3)).tolist() == [1, 0, 0]


def test_proximity_writes_a_hex(lab, tmp_path):
    assert "100.0% right (10 of 10)" in lab("proximity")
    assert (tmp_path / "out/proximity.hex").read_text().rstrip().endswith(":00000001FF")


@pytest.mark.parametrize(
    ("command", "file", "problem"),
    [
        ("pictures", "blå/5.png", "Cannot read .*5.png as a picture"),
        ("pictures", "test_batch.bin", "not a whole CIFAR-10"),
        ("pictures", "notes.txt", "has only 4 pictures"),
        ("symbols", "plus-x-zero-bitmaps.npz", "does not hold symbols"),
        ("symbols", "notes.txt", "There is no plus-x-zero"),
    ],
)
def test_bad_data_is_explained_before_anything_is_written(lab, tmp_path, command, file, problem):
    data = coloured_classes(tmp_path / "mine", count=4)
    (data / file).write_text("Not what its name says.")
    with pytest.raises(UserError, match=problem):
        lab(command, data)
    assert not (tmp_path / "out").exists()


def test_without_the_extra_it_says_how_to_add_it(lab, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(UserError, match="reinstall Handplay with its `lab` extra"):
        lab("symbols")


@pytest.mark.long
def test_fingers_compares_three_methods(real_data, tmp_path):
    options = "--epochs", 1, "--steps", 300, "-o", tmp_path
    output = handplay("lab", "fingers", real_data, *options).output.decode()
    rows = [re.findall(r"([\d.]+)%", line) for line in output.splitlines() if "%" in line]
    assert len(rows) == 4
    assert all(float(landmarks) > 85 > float(outline) > 50 for outline, _, landmarks in rows)
    assert (tmp_path / "fingers-confusion.png").exists()
