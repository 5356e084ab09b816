"""The real detector. Its torch is not the one that the other tests use, so it has its own home."""

import csv
import math
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.lab.video.scenes import tennis, write_clip

ROOT = Path(__file__).parents[3]
MODEL = "facebook/detr-resnet-50"
LIBRARIES = ("torch", "torchvision", "transformers", "timm", "av", "opencv-contrib-python")
# Handplay itself runs from the checkout, since installing it would build the web pages.
BASICS = ("chardet", "pydantic", "rich", "typer")


@pytest.fixture
def python(tmp_path):
    """HANDPLAY_DETECTOR_ENV names a folder in which to keep these several gigabytes for reuse."""
    home = Path(os.environ.get("HANDPLAY_DETECTOR_ENV") or tmp_path / "env")
    python = home / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not python.exists():
        subprocess.run([sys.executable, "-m", "venv", home], check=True)
    subprocess.run([python, "-m", "pip", "install", "--quiet", *LIBRARIES, *BASICS], check=True)
    yield python
    shutil.rmtree(tmp_path / "env", ignore_errors=True)


def bounce(frame):
    return None if 6 <= frame < 18 else (80 + 16 * frame, 300 - 160 * math.sin(frame / 8))


@pytest.mark.long
@pytest.mark.timeout(3600)
def test_a_rendered_tennis_ball_is_found_by_name_and_from_a_folder(python, tmp_path):
    clip = write_clip(tmp_path / "tennis.mp4", tennis(bounce, frames=24))

    def run(*arguments):
        """The environment is passed on whole, with any HF_HUB_ settings."""
        return subprocess.run([python, *arguments], cwd=ROOT, capture_output=True, text=True)

    def track(model, *options):
        output = tmp_path / "ball.csv"
        done = run(
            "-m", "handplay", "video", "track", clip, "-o", output, "--detector", model, *options
        )
        assert done.returncode == 0, done.stderr
        rows = list(csv.DictReader(output.read_text("utf-8-sig").splitlines()))
        for row in rows:
            if row["source"] in ("detector", "colour"):
                error = math.dist((float(row["x"]), float(row["y"])), bounce(int(row["frame"])))
                assert error < 0.01 * math.hypot(640, 360)
        return [row["source"] for row in rows], done.stderr

    seeded = ["detector"] + ["colour"] * 11
    assert track(MODEL)[0] == seeded
    assert track(MODEL, "--detect-at-10hz")[0].count("detector") == 5
    assert "Loading" not in track(MODEL, "--detect-at-10hz", "--threshold", "0.8")[1]

    save = (
        "import sys; from transformers import AutoImageProcessor as P, "
        "AutoModelForObjectDetection as M\n"
        "for part in P, M: part.from_pretrained(sys.argv[1]).save_pretrained(sys.argv[2])"
    )
    run("-c", save, MODEL, tmp_path / "saved").check_returncode()
    assert track(tmp_path / "saved")[0] == seeded

    refused = run(
        "-m", "handplay", "video", "track", clip, "-o", tmp_path / "x.csv", "--detector", tmp_path
    )
    assert refused.stderr.splitlines()[-1].startswith("Cannot load")
