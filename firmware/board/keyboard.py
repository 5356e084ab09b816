"""The classic controller: a 96-24-4 network that types the left and right arrow keys.

A records the last 640 ms, twelve times for each of rest, right, left and shake. B moves on, and
finally trains. Power-off forgets everything.
"""

from __future__ import annotations

from array import array

import micropython
from microbit import Image, accelerometer, button_a, button_b, display, running_time, sleep, uart

from firmware.board.network import Network, floats
from firmware.board.pictures import show_lights
from firmware.board.rotation import rotate

WINDOW_VALUES = 96
WINDOW_SAMPLES = WINDOW_VALUES // 3
CLASSIC_HIDDEN, CLASSES, EXAMPLES_EACH = 24, 4, 12
EPOCHS = 200
CLASSIC_RATE = 0.02
FIRES_AT = 0.75
STEP_MS = 20
STEPS_BETWEEN_GUESSES = 10
SYMBOLS = (Image.ASLEEP, Image.ARROW_E, Image.ARROW_W, Image.CHESSBOARD)
# PS/2 scan codes, set 2: each key goes down and comes up.
KEYSTROKES = (b"", b"\xe0\x74\xe0\xf0\x74", b"\xe0\x6b\xe0\xf0\x6b", b"")


def centred(window: list[int]) -> array[float]:
    """Each axis less its mean, in g, still interleaved x, y, z."""
    means = [
        sum(window[at] for at in range(axis, WINDOW_VALUES, 3)) / WINDOW_SAMPLES
        for axis in range(3)
    ]
    values = floats(WINDOW_VALUES)
    for at in range(WINDOW_VALUES):
        values[at] = (window[at] - means[at % 3]) / 1000
    return values


class Keyboard:
    def __init__(self) -> None:
        self.network = Network(WINDOW_VALUES, CLASSIC_HIDDEN, CLASSES)
        self.window = list(accelerometer.get_values()) * WINDOW_SAMPLES
        self.windows: list[array[float]] = []
        self.due_ms = 0

    def take_sample(self) -> None:
        now_ms = running_time()
        # The clock jumps back after 12 days, and the wait must not stretch to meet it.
        self.due_ms = min(max(self.due_ms, now_ms - 2 * STEP_MS), now_ms + STEP_MS) + STEP_MS
        sleep(max(self.due_ms - now_ms, 0))
        self.window = self.window[3:] + list(accelerometer.get_values())

    def record_gesture(self, gesture: int) -> None:
        display.show(SYMBOLS[gesture])
        count = 0
        while not (button_b.was_pressed() and count == EXAMPLES_EACH):
            self.take_sample()
            if button_a.was_pressed() and count < EXAMPLES_EACH:
                self.windows.append(centred(self.window))
                count += 1
                show_lights((1 << count) - 1)

    def fit(self) -> None:
        network = self.network
        network.forget()
        for epoch in range(EPOCHS):
            show_lights((2 << 25 * epoch // EPOCHS) - 1)
            for turn in range(CLASSES * EXAMPLES_EACH):
                gesture = turn % CLASSES
                window = self.windows[gesture * EXAMPLES_EACH + turn // CLASSES]
                rotate(network.inputs, window, 3 * epoch % WINDOW_VALUES, WINDOW_VALUES)
                network.correct(network.predict(), gesture, CLASSIC_RATE)

    def guess(self) -> None:
        rotate(self.network.inputs, centred(self.window), 0, WINDOW_VALUES)
        chances = self.network.predict()
        gesture = chances.index(max(chances)) if max(chances) >= FIRES_AT else 0
        display.show(SYMBOLS[gesture])
        uart.write(KEYSTROKES[gesture])


def run_keyboard() -> None:
    micropython.kbd_intr(-1)  # The computer talks to its keyboard, and byte 3 would stop us.
    keyboard = Keyboard()
    for gesture in range(CLASSES):
        keyboard.record_gesture(gesture)
    keyboard.fit()
    while True:
        for _ in range(STEPS_BETWEEN_GUESSES):
            keyboard.take_sample()
        keyboard.guess()
