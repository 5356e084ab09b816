"""Installs the committed tree as a teacher would, and plays a round from another folder."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
from websockets.sync.client import connect

from benchmarks.local_server import LocalServer
from tests.support.command_line import handplay
from tests.support.sockets import read_csv

REPOSITORY = Path(__file__).parents[1]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def a_wheel(folder):
    run("git", "clone", REPOSITORY, folder / "clone")
    run(sys.executable, "-m", "build", "--outdir", folder, folder / "clone")
    return next(folder.glob("*.whl"))


def a_git_url(folder):
    return f"git+{REPOSITORY.as_uri()}"


@pytest.mark.timeout(600)
@pytest.mark.parametrize("source", [a_wheel, pytest.param(a_git_url, marks=pytest.mark.long)])
def test_an_install_runs_the_lesson_with_only_python_and_git(tmp_path, source):
    tools, venv = tmp_path / "tools", tmp_path / "venv"
    tools.mkdir()
    for tool in ("git", "sh"):
        (tools / tool).symlink_to(shutil.which(tool))
    run(sys.executable, "-m", "venv", venv)
    without_npm = os.environ | {"PATH": str(tools)}
    run(
        venv / "bin/pip", "install", "--no-compile", source(tmp_path), env=without_npm, cwd=tmp_path
    )
    installed = run(venv / "bin/pip", "list").lower()
    assert "torch" not in installed
    assert "mediapipe" not in installed

    program, data = [str(venv / "bin/handplay")], ("--data-dir", tmp_path / "data")
    with LocalServer(tmp_path / "data", program=program) as server:
        files = (
            "",
            "teacher",
            "assets/pupil.js",
            "assets/NOTICES.txt",
            "assets/download.js",
        )
        for file in files:
            assert httpx.get(f"{server.url}/{file}", trust_env=False).raise_for_status().content
        with connect(f"ws://localhost:{server.port}/camera-download", proxy=None) as download:
            download.send('{"version": "", "bytes": 0}')
            assert "sizes" in download.recv()
        lesson = ["--players", "3", "--rounds", "1", "--seconds", "1"]
        assert handplay("simulate", *data, *lesson, program=program, cwd=tmp_path).output
    assert len(read_csv(handplay("export", *data, program=program, cwd=tmp_path).output)) == 3
