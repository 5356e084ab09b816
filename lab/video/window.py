"""The window in which a clip is labelled."""

from collections import deque
from collections.abc import Callable
from functools import partial

import cv2

from game_rules.errors import UserError
from lab.video.labelling import Labelling
from lab.windows import window_can_open, window_is_open

_TITLE = "Handplay: where is the ball?"
_ESCAPE = "\x1b"
_POLL_MS = 15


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
    if not window_is_open(_TITLE):
        return _ESCAPE
    return chr(code).lower() if code >= 0 else ""
