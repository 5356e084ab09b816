"""Runs `handplay` as a user would."""

import subprocess
from dataclasses import dataclass

from typer.testing import CliRunner

from benchmarks.local_server import HANDPLAY
from handplay.main import app


@dataclass
class Result:
    process: subprocess.CompletedProcess

    @property
    def output(self):
        assert self.process.returncode == 0, self.process.stderr.decode()
        return self.process.stdout

    @property
    def mistake(self):
        """The one plain line that a failure must be."""
        assert self.process.returncode != 0
        (line,) = self.process.stderr.decode().splitlines()
        return line


def handplay(*arguments, program=HANDPLAY, cwd=None):
    command = [*program, *map(str, arguments)]
    return Result(subprocess.run(command, capture_output=True, timeout=150, cwd=cwd, check=False))


def in_process(*arguments):
    """Much quicker than `handplay`. A mistake is raised as the `UserError` that it is."""
    return CliRunner().invoke(app, [*map(str, arguments)], catch_exceptions=False)
