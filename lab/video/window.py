"""The window in which a clip is labelled."""

import subprocess
import sys
from collections import deque
from collections.abc import Callable
from functools import partial

import cv2

from game_rules.errors import UserError
from lab.video.labelling import Labelling

_TITLE = "Handplay: where is the ball?"
_ESCAPE = "\x1b"
_POLL_MS = 15


def window_can_open() -> bool:
    """With no display, OpenCV's Qt aborts the whole process, so another process finds out."""
    trial = [sys.executable, "-P", "-c", "import cv2; cv2.namedWindow('trial')"]
    return sys.platform != "linux" or subprocess.run(trial, capture_output=True).returncode == 0


def label_in_window(work: Labelling) -> None:
    if not window_can_open():
        raise UserError("Labelling needs a window, and none can open here; run it on a desktop.")
    keys: dict[str, Callable[[], None]] = {
        "a": work.mark_absent,
        "n": partial(work.step, 1),
        "b": partial(work.step, -1),
    }
    # Done outside the callback, where OpenCV would swallow an error such as a full disk.
    to_do: deque[Callable[[], None]] = deque()

    def on_mouse(event: int, x: int, y: int, *_: object) -> None:
        # On release, since Qt calls the second of two quick presses a double click.
        if event == cv2.EVENT_LBUTTONUP:
            to_do.append(partial(work.click, x, y))

    cv2.namedWindow(_TITLE, cv2.WINDOW_AUTOSIZE | cv2.WINDOW_GUI_NORMAL)
    try:
        cv2.setMouseCallback(_TITLE, on_mouse)
        cv2.imshow(_TITLE, work.view())
        while (key := _pressed()) not in (_ESCAPE, "q"):
            if key in keys:
                to_do.append(keys[key])
            while to_do:
                to_do.popleft()()
                cv2.imshow(_TITLE, work.view())
    finally:
        cv2.destroyAllWindows()


def _pressed() -> str:
    """Closing the window counts as Escape."""
    code = cv2.waitKey(_POLL_MS)
    try:
        is_open = cv2.getWindowProperty(_TITLE, cv2.WND_PROP_VISIBLE) > 0
    except cv2.error:  # Qt's answer once its last window has gone.
        is_open = False
    if not is_open:
        return _ESCAPE
    return chr(code).lower() if code >= 0 else ""
