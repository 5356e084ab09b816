"""`handplay start`, which is what a double-click on the download for Windows runs."""

import subprocess
import sys
from typing import TYPE_CHECKING

import typer

from game_rules.errors import UserError
from handplay.app import app
from handplay.options import DataDir, data_folder
from handplay.serve import NoBrowser, show_teacher_page

if TYPE_CHECKING:
    from server.data_folder import DataFolder

_HIDDEN_CONSOLE = 0
"""With no console at all, each of the server's workers would open a window of its own."""
if sys.platform == "win32":
    _HIDDEN_CONSOLE = subprocess.CREATE_NO_WINDOW


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def start(context: typer.Context, data_dir: DataDir = None, no_browser: NoBrowser = False) -> None:
    """Open the teacher page, first starting a server in the background if none is running.

    It takes the options of `serve`. To stop the server, press Quit Handplay on the page.
    """
    from filelock import FileLock

    from lab.files import make_folder

    folder = data_folder(data_dir)
    make_folder(folder.path)
    with FileLock(folder.path / "start.lock", mode=0o600):  # A second click waits for the first.
        if not folder.is_served:
            _serve_in_background(folder, context.args)
    show_teacher_page(folder, None, in_browser=not no_browser)


def _serve_in_background(folder: DataFolder, options: list[str]) -> None:
    """Returns once the server is ready, which it shows by printing the teacher's link."""
    python = (sys.executable, "-P", "-X", "utf8")
    command = ("-m", "handplay", "serve", "--no-browser", "--data-dir", str(folder.path), *options)
    messages = folder.path / "messages.txt"
    with messages.open("wb") as stderr:
        server = subprocess.Popen(
            (*python, *command),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=stderr,
            start_new_session=True,
            creationflags=_HIDDEN_CONSOLE,
        )
    assert server.stdout
    if not server.stdout.readline():
        status = server.wait()
        problem = messages.read_text("utf-8", "replace").strip()
        raise UserError(problem or f"The server stopped as it started, with status {status}.")
