"""A teacher's computer has no compiler, so everything that playing needs must come as a wheel."""

import subprocess
import sys
from pathlib import Path

import pytest

PLATFORMS = [
    "x86_64-pc-windows-msvc",
    "aarch64-apple-darwin",
    "x86_64-apple-darwin",
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
]


@pytest.mark.long
@pytest.mark.parametrize("python", ["3.14", "3.15"])
@pytest.mark.parametrize("platform", PLATFORMS)
def test_the_base_install_resolves_to_wheels_alone(platform, python):
    resolve = "-m uv pip compile pyproject.toml --only-binary :all:"
    target = ("--python-platform", platform, "--python-version", python)
    done = subprocess.run(
        [sys.executable, *resolve.split(), *target],
        cwd=Path(__file__).parents[1],
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    assert "cryptography==" in done.stdout
