"""Follows the manual's "Adding a game" in a copy of the source, with the toy in tests/toy_game."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
WEB = "clients/web"
COPIED = [
    "game_rules",
    "server",
    "clients",
    "lab",
    "firmware",
    "handplay",
    "benchmarks",
    "scripts",
    "tests",
    "docs",
]
# For each side: the toy's folder, where it goes, and the list with what is added to it.
SIDES = [
    ("rules", "game_rules/games/lucky_door", "game_rules/games/all_games.py"),
    ("clients", "clients/games/lucky_door", "clients/games/all_games.py"),
    ("web", f"{WEB}/src/games/lucky-door", f"{WEB}/src/games/allGames.ts"),
]


def add_to_list(file, folder):
    source = file.read_text()
    if file.suffix == ".py":
        before, line, name = (
            "\n_LISTED",
            f"from {folder.replace('/', '.')}.parts import LUCKY_DOOR",
            "LUCKY_DOOR",
        )
        end = source.index(")\n", source.index(before))
    else:
        before, line, name = (
            "\nconst LISTED",
            'import luckyDoor from "./lucky-door/parts";',
            "luckyDoor",
        )
        end = source.index("]", source.index(before))
    file.write_text(f"{source[:end]}, {name}{source[end:]}".replace(before, f"{line}\n{before}", 1))


def run(copy, *command, cwd="."):
    environment = os.environ | {"PYTHONPATH": str(copy)}
    done = subprocess.run(
        command, cwd=copy / cwd, env=environment, capture_output=True, text=True, check=False
    )
    return done.returncode, done.stdout + done.stderr


def succeeds(copy, *command, cwd="."):
    status, said = run(copy, *command, cwd=cwd)
    assert status == 0, said
    return said


@pytest.fixture
def copy(tmp_path):
    for folder in COPIED:
        ignored = shutil.ignore_patterns("node_modules", "__pycache__", ".hand-model", "release")
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=ignored)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    (tmp_path / WEB / "node_modules").symlink_to(ROOT / WEB / "node_modules")
    for side, folder, list_file in SIDES:
        shutil.copytree(ROOT / "tests/toy_game" / side, tmp_path / folder)
        add_to_list(tmp_path / list_file, folder)
    succeeds(tmp_path, sys.executable, "scripts/generate_protocol.py")
    succeeds(tmp_path, "npm", "run", "types", cwd=WEB)
    return tmp_path


@pytest.mark.long
def test_a_new_game_is_its_folders_and_a_line_in_each_list(copy):
    suite = ["tests/test_conformance.py", "-q", "-k", "lucky-door", "-p", "no:cacheprovider"]
    assert "4 passed" in succeeds(copy, sys.executable, "-m", "pytest", *suite)
    succeeds(copy, "node", "build.mjs", "pupil", "teacher", cwd=WEB)
    assert "Pick a door" in (copy / WEB / "dist/pages/en/pupil.html").read_text()
    succeeds(copy, "npx", "tsc", cwd=WEB)

    parts = copy / WEB / "src/games/lucky-door/parts.tsx"
    parts.write_text(parts.read_text().replace('  replays: { "lucky-door": {} },\n', ""))
    assert "lucky-door" in run(copy, "npx", "tsc", cwd=WEB)[1]


@pytest.mark.long
def test_a_missing_part_is_all_that_fails_the_type_check(copy):
    parts = copy / "game_rules/games/lucky_door/parts.py"
    parts.write_text(parts.read_text().replace("    microbit=DoorControls,\n", ""))
    _, said = run(copy, sys.executable, "-m", "mypy")
    assert 'Missing named argument "microbit"' in said
    assert "Found 1 error" in said
