"""Shows panels in the terminal and in a window, and collects what is typed in either."""

import asyncio
import io
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import cv2

from clients.camera.panel import Panel
from clients.camera.preview import render
from clients.camera.tracker import Sight
from clients.catalogue import text

_ESCAPE, _ENTER, _BACKSPACE = "\x1b", "\r\n", "\b\x7f"


class WindowClosedError(Exception):
    """The user has closed the window, or pressed Escape in it."""


class Display:
    """macOS lets only the main thread touch a window, so that is where asyncio must run."""

    def __init__(self, *, has_window: bool) -> None:
        self.has_window = has_window
        self.typed: asyncio.Queue[str] = asyncio.Queue()
        self._printed: list[str] = []
        self._draft = ""

    def show(self, panel: Panel, sight: Sight | None) -> None:
        self._print(panel)
        if self.has_window:
            self._draft = self._draft if panel.on_text else ""
            cv2.imshow(text("handplay"), render(panel, sight, self._draft))
            while (code := cv2.pollKey()) >= 0:
                self._press(chr(code & 0xFF), panel)
            if cv2.getWindowProperty(text("handplay"), cv2.WND_PROP_VISIBLE) == 0:
                raise WindowClosedError

    def listen_to_terminal(self) -> None:
        loop = asyncio.get_running_loop()

        def read() -> None:
            # Unbuffered, since Python cannot exit while a thread waits inside `sys.stdin`.
            with suppress(OSError, RuntimeError):  # There is no terminal, or the loop has ended.
                for line in io.FileIO(0, closefd=False):
                    loop.call_soon_threadsafe(self.typed.put_nowait, line.decode(errors="replace"))

        if not self.has_window:
            print(text("program.enter"), flush=True)
        threading.Thread(target=read, daemon=True).start()

    def _print(self, panel: Panel) -> None:
        """Only what is new, so that a screen reader is not told everything again."""
        lines = [panel.headline, *(f"  {caption}" for caption in panel.captions)]
        known = self._printed if self._printed[:1] == lines[:1] else []
        for line in lines:
            if line not in known:
                print(line, flush=True)
        self._printed = lines

    def _press(self, key: str, panel: Panel) -> None:
        if key == _ESCAPE:
            raise WindowClosedError
        if not panel.on_text:
            if key.lower() in panel.keys:
                self.typed.put_nowait(key)
        elif key in _ENTER:
            self.typed.put_nowait(self._draft)
            self._draft = ""
        elif key in _BACKSPACE:
            self._draft = self._draft[:-1]
        elif key.isascii() and key.isprintable():  # Shift and its like arrive as higher codes.
            self._draft += key


@contextmanager
def open_display(*, preview: bool) -> Iterator[Display]:
    has_window = preview and _window_can_open()
    if preview and not has_window:
        print(text("program.no_window"), flush=True)
    if has_window:
        cv2.namedWindow(text("handplay"), cv2.WINDOW_AUTOSIZE | cv2.WINDOW_GUI_NORMAL)
    try:
        yield Display(has_window=has_window)
    finally:
        if has_window:
            cv2.destroyAllWindows()


def _window_can_open() -> bool:
    """With no display, OpenCV's Qt aborts the whole process, so another process finds out."""
    trial = [sys.executable, "-P", "-c", "import cv2; cv2.namedWindow('trial')"]
    return sys.platform != "linux" or subprocess.run(trial, capture_output=True).returncode == 0
