"""Shows panels in the terminal and in a window, and collects what is typed in either."""

import asyncio
import io
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import cv2

from clients.camera.panel import Panel
from clients.camera.preview import render
from clients.camera.tracker import Sight
from clients.catalogue import text
from lab.windows import window_can_open, window_is_open

# Each in ASCII, and as X11 numbers it.
_ESCAPE, _ENTER, _BACKSPACE = (27, 0xFF1B), (10, 13, 0xFF0D, 0xFF8D), (8, 127, 0xFF08)
_KEY_POLL_S = 0.004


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
            self._poll(panel)

    async def linger(self, panel: Panel, seconds: float) -> None:
        """Qt keeps only the last key pressed, so typing is collected between redraws too."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self.has_window and panel.on_text:
                    await asyncio.sleep(_KEY_POLL_S)
                    self._poll(panel)
                await asyncio.sleep(seconds)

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
        for line in lines:
            if line not in self._printed:
                print(line, flush=True)
        self._printed = lines

    def _poll(self, panel: Panel) -> None:
        while (code := cv2.pollKey()) >= 0:
            self._press(code, panel)
        if not window_is_open(text("handplay")):
            raise WindowClosedError

    def _press(self, code: int, panel: Panel) -> None:
        letter = chr(code) if code <= 0xFF and chr(code).isprintable() else ""
        if code in _ESCAPE:
            raise WindowClosedError
        if not panel.on_text:
            if letter.lower() in panel.keys:
                self.typed.put_nowait(letter)
        elif code in _ENTER:
            self.typed.put_nowait(self._draft)
            self._draft = ""
        elif code in _BACKSPACE:
            self._draft = self._draft[:-1]
        else:
            self._draft += letter


@contextmanager
def open_display(*, preview: bool) -> Iterator[Display]:
    has_window = preview and window_can_open()
    if preview and not has_window:
        print(text("program.no_window"), flush=True)
    if has_window:
        cv2.namedWindow(text("handplay"), cv2.WINDOW_AUTOSIZE | cv2.WINDOW_GUI_NORMAL)
    try:
        yield Display(has_window=has_window)
    finally:
        if has_window:
            cv2.destroyAllWindows()
