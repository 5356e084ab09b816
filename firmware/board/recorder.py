"""Guides a pupil through recording three gestures: A records one example, and B moves on."""

from firmware.board.buttons import BOTH, A, B
from firmware.board.layout import EXAMPLE_BYTES
from firmware.board.motion import LEAST_STRENGTH_MG, Motion
from firmware.board.pictures import CROSS, DIAMOND, DOT, ROCK, SMALL_DIAMOND, TICK
from firmware.board.storage import GESTURES, MOST_EXAMPLES

LEAST_EXAMPLES = 3
SETTLE_MS = 300
"""Letting go of the button shakes the board, and that is no part of the gesture."""
PATIENCE_MS = 8000
"""With no movement in this time, a board that is being held still records its pose."""


class Recorder:
    def __init__(self, examples: bytearray) -> None:
        self.counts = [0]
        self.examples = examples
        self.listening_from_ms = 0
        self.finished = False

    def press(self, button: int, now_ms: int) -> int:
        """Returns a picture to flash, or 0."""
        count = self.counts[-1]
        self.listening_from_ms = 0
        if button == A and count < MOST_EXAMPLES:
            self.listening_from_ms = now_ms + SETTLE_MS
        elif button == B and count >= LEAST_EXAMPLES:
            self.finished = len(self.counts) == GESTURES
            if not self.finished:
                self.counts.append(0)
        elif button == BOTH and count:
            self.counts[-1] -= 1
        else:
            return CROSS
        return 0

    def watch(self, motion: Motion, movement: tuple[bytes, int] | None, now_ms: int) -> int:
        """Returns a picture to flash, or 0."""
        if not self.listening_from_ms:
            return 0
        if now_ms < self.listening_from_ms:
            motion.restart()
        elif movement and movement[1] >= LEAST_STRENGTH_MG:
            self.keep(movement[0])
            return TICK
        elif now_ms > self.listening_from_ms + PATIENCE_MS:
            if motion.is_holding:
                self.keep(motion.pose())
                return SMALL_DIAMOND
            self.listening_from_ms = 0
            return CROSS
        return 0

    def keep(self, example: bytes) -> None:
        self.listening_from_ms = 0
        for offset, byte in enumerate(example, sum(self.counts) * EXAMPLE_BYTES):
            self.examples[offset] = byte
        self.counts[-1] += 1

    def picture(self, now_ms: int) -> int:
        if self.listening_from_ms:
            return DOT if now_ms < self.listening_from_ms else DIAMOND
        # The gesture to record takes turns with one light for each example so far.
        if self.counts[-1] and now_ms // 700 % 2:
            return 1 - (1 << self.counts[-1])
        return ROCK + len(self.counts) - 1
