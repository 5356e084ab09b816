"""Runs parts of the pages in Node.js."""

import json
import subprocess
from pathlib import Path

WEB = Path(__file__).parents[2] / "clients/web"


def printed_by(script):
    """The JSON that a script prints. It can import from `./src`."""
    for command in (["npx", "--no", "--", "esbuild", "--bundle"], ["node"]):
        script = subprocess.check_output(command, input=script, cwd=WEB, text=True)
    return json.loads(script)
