"""Learns to tell a hand coming closer from one going away, by the shadow that it casts.

The board asks for each movement in turn, with C and A. Then it trains, and names what it sees.
"""

from __future__ import annotations

from collections.abc import Callable

from microbit import Image, display, sleep

from firmware.board.network import Network

LETTERS = "CA"
EXAMPLES = 10
READINGS = 3
HIDDEN_UNITS = 4
"""The controller's network has ReLUs, and with only two, both might never open."""
EPOCHS = 100
LEARNING_RATE = 0.1

DIMMEST_ROOM = 20
"""Of the sensor's 255. Any darker, and a shadow is lost in its noise."""
MOVING_FROM = 0.2
STILL_BELOW = 0.05
POLL_MS = 30
READING_GAP_MS = 150


class Shadow:
    def __init__(self, read_light: Callable[[], int]) -> None:
        self.read_light = read_light
        read_light()  # The first reading only switches the sensor on.
        self.room = 0
        while self.room < DIMMEST_ROOM:
            display.show(Image.ASLEEP)
            sleep(READING_GAP_MS)
            self.room = read_light()

    def darkness(self) -> float:
        """0 in the room's own light and 1 when covered, so it rises as a hand nears."""
        return max(0, 1 - self.read_light() / self.room)

    def after(self, wait_ms: int) -> float:
        sleep(wait_ms)
        return self.darkness()

    def next_movement(self) -> list[float]:
        """The darkness before a change, and twice more as it happens."""
        before, resting = -1.0, self.darkness()
        while abs(resting - before) > STILL_BELOW:
            before, resting = resting, self.after(READING_GAP_MS)
        changed = resting
        while abs(changed - resting) < MOVING_FROM:
            changed = self.after(POLL_MS)
        return [resting, changed, self.after(READING_GAP_MS)]


def chances_of(network: Network, readings: list[float]) -> list[float]:
    for index in range(READINGS):
        network.inputs[index] = readings[index]
    return network.predict()


def run_proximity(read_light: Callable[[], int]) -> None:
    shadow = Shadow(read_light)
    examples = []
    for index in range(EXAMPLES):
        display.show(LETTERS[index % 2])
        examples.append(shadow.next_movement())
        print("example", LETTERS[index % 2], examples[index])

    display.show(Image.CHESSBOARD)
    network = Network(READINGS, HIDDEN_UNITS, 2)
    network.forget()
    for step in range(EPOCHS * EXAMPLES):
        network.correct(chances_of(network, examples[step % EXAMPLES]), step % 2, LEARNING_RATE)

    display.show(Image.YES)
    while True:
        readings = shadow.next_movement()
        closer, away = chances_of(network, readings)
        display.show(LETTERS[int(away > closer)])
        print("answer", LETTERS[int(away > closer)], readings)
