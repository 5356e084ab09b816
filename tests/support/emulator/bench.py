"""Several emulated boards on one table: their radios hear each other and their clocks keep step.

    bench = Bench()
    hub, pupil = bench.add("hub"), bench.add("controller")
    bench.train(pupil, real_gestures(real_data)[0])       # about 5 s of CPU
    pupil.power_cycle()
    port = bench.plug(hub)                                # a pseudo-terminal, such as /dev/pts/3
    with bench.in_real_time():                            # for a real server on that port
        bench.press(pupil, "A")                           # blocks; from asyncio, use to_thread

A board costs about 0.2 s of CPU for each simulated second, and 1 s to start.
"""

import os
import threading
import time
import tty
from contextlib import contextmanager, suppress
from functools import cache

from firmware.build import build_hex
from tests.support.emulator.board import Board

STEP_S = 0.005
RADIO = (7, 1)
SAMPLE_S = 0.02

built = cache(build_hex)


class Bench:
    def __init__(self):
        self.boards = []
        self.seconds = 0.0
        self.after_each_step = []
        self.lock = threading.RLock()
        """In real time, hold this to call a board's `leds`, `pattern` or `power_cycle`."""
        self._due_s = {}
        self._cables = {}
        self._thread = None

    def add(self, kind=None, radio=RADIO, *, hex_text=None, **options):
        """Switches on a board with a kind of firmware, or with the text of a .hex file."""
        board = Board(hex_text or built(kind, *radio), len(self.boards) + 1, **options)
        board.on_air = lambda *packet: [b.radio.hear(*packet) for b in self.boards if b != board]
        self.boards.append(board)
        return board

    def run(self, seconds, until=lambda: False):
        """Lets time pass. Says whether `until` came true, which ends the wait early."""
        end_s = self.seconds + seconds - 1e-9
        while self.seconds < end_s and not until():
            if self._thread:
                assert self._thread.is_alive()
                time.sleep(STEP_S)
            else:
                self._step()
        return bool(until())

    def press(self, board, buttons, seconds=0.08):
        """Presses and lets go of "A", "B" or "AB"."""
        board.held.update(buttons)
        self.run(seconds)
        board.held.clear()
        self.run(0.08)

    def play(self, board, samples):
        """Moves a board through a recording, and holds it still for long enough to end it."""
        board.start_playing(samples)
        self.run(len(samples) * SAMPLE_S + 0.85)

    def pick_up(self, board, samples):
        """Brings a board to where a recording starts, and lets it settle there."""
        board.start_playing(samples[:1])
        self.run(1.1)

    def train(self, board, gestures):
        """Teaches an idle controller as a pupil would. `gestures` is three lists of recordings."""
        assert self.run(10, board.is_ready)
        self.press(board, "A", 1.6)
        for recordings in gestures:
            for samples in recordings:
                board.start_playing(samples[:1])
                self.press(board, "A")
                self.run(0.3)
                self.play(board, samples)
            self.press(board, "B")
        self.run(0.2)
        assert self.run(10, board.is_ready)

    def plug(self, board):
        """Puts the board's serial port on a new pseudo-terminal, and returns its path."""
        ours, theirs = os.openpty()
        tty.setraw(theirs)
        os.set_blocking(ours, False)
        with self.lock:
            board.read()
            self._cables[board] = ours, theirs
        return os.ttyname(theirs)

    def unplug(self, board):
        """The pseudo-terminal goes; the board keeps its power."""
        with self.lock:
            for end in self._cables.pop(board):
                os.close(end)

    @contextmanager
    def in_real_time(self):
        """Keeps the boards running on a thread, no faster than the wall clock."""
        stop = threading.Event()

        def keep_running():
            started_s = time.monotonic() - self.seconds
            while not stop.wait(started_s + self.seconds - time.monotonic()):
                self._step()

        self._thread = threading.Thread(target=keep_running, daemon=True)
        self._thread.start()
        try:
            yield
        finally:
            stop.set()
            self._thread.join()
            self._thread = None

    def _step(self):
        with self.lock:
            # Each board is due somewhere on its own clock, which a power cycle sets back to zero.
            self._due_s = {b.chip: self._due_s.get(b.chip, b.seconds) + STEP_S for b in self.boards}
            for board in self.boards:
                board.run(self._due_s[board.chip] - board.seconds)
            self.seconds += STEP_S
            for board, (ours, _) in self._cables.items():
                with suppress(BlockingIOError):
                    board.write(os.read(ours, 4096))
                with suppress(BlockingIOError):  # Nobody is reading, so it is lost, as on a cable.
                    os.write(ours, board.read())
            for action in self.after_each_step:
                action()
