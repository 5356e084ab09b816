"""Loads OpenCV and MediaPipe, and keeps their chatter from the user."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr
from pathlib import Path

from lab.extras import require


@contextmanager
def camera_libraries(*, verbose: bool) -> Iterator[None]:
    require("camera", "cv2", "mediapipe")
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
