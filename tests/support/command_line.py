"""Runs `handplay` as a user would."""

import subprocess
from dataclasses import dataclass

from benchmarks.local_server import HANDPLAY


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
