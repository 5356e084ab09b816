"""Loads OpenCV and MediaPipe, and keeps their chatter from the user."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr
from importlib import import_module
from pathlib import Path

from game_rules.errors import UserError


@contextmanager
def camera_libraries(*, verbose: bool) -> Iterator[None]:
    try:
        import_module("cv2")
        import_module("mediapipe")
    except ModuleNotFoundError as error:
        raise UserError(
            f"This command needs {error.name}; "
            "reinstall Handplay with its `camera` extra (see docs/camera.md)."
        ) from None
    except ImportError as error:
        raise UserError(
            f"OpenCV cannot load a system library ({error}); "
            "on Debian or Ubuntu, run `sudo apt install libgl1 libglib2.0-0`."
        ) from None
    if verbose:
        yield
    else:
        with _native_logs_muted():
            yield


@contextmanager
def _native_logs_muted() -> Iterator[None]:
    """MediaPipe, FFmpeg and Qt write warnings straight to descriptor 2, and have no one switch."""
    with (
        os.fdopen(os.dup(2), "w", encoding=sys.stderr.encoding, errors="replace") as terminal,
        Path(os.devnull).open("wb") as nowhere,
        redirect_stderr(terminal),
    ):
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(terminal.fileno(), 2)
