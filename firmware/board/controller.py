"""A pupil's board. It senses, learns and shows; the server decides what that means in a game."""

import radio
from microbit import accelerometer, running_time, sleep

from firmware.board.buttons import LONG_A, A, Buttons
from firmware.board.clock import restart_before_clock_wraps
from firmware.board.layout import IS_POSE
from firmware.board.learner import Learner
from firmware.board.lines import Ports
from firmware.board.link import BRUSH, HAS_CUE, IDLE, PICK, RETRAIN, SHOW_PATTERN, THROW, Link
from firmware.board.motion import SAMPLE_MS, Motion
from firmware.board.pictures import (
    DIAMOND,
    DOT,
    ROCK,
    SMALL_DIAMOND,
    TICK,
    Screen,
    bars,
)
from firmware.board.recorder import Recorder
from firmware.board.storage import GESTURES, ROOM_FOR_EXAMPLES, load, save

TRAINED, TRAINING, FIRST_HELD = 1, 2, 4
FIRST_GESTURE, FIRST_BUTTON = 1, 4
FLASH_MS = 600
SIDESTEP_MS = 6
TILT_STEP_MG = 16
ALL_LIGHTS = (1 << 25) - 1


class Controller:
    def __init__(self, channel: int, group: int) -> None:
        self.screen = Screen()
        self.screen.draw(DOT, 0)
        self.learner = Learner(GESTURES)
        # Made once: after a while the board's memory has no gap left that is this large.
        self.examples = bytearray(ROOM_FOR_EXAMPLES)
        self.trained = False
        self.motion = Motion()
        self.ports = Ports(channel, group)
        self.link = Link()
        self.buttons = Buttons()
        self.mode = IDLE
        self.recorder: Recorder | None = None
        self.movement: tuple[bytes, int] | None = None
        self.pattern = (0, 0)
        counts = load(self.examples)
        if counts:
            self.learn(counts)

    def learn(self, counts: list[int]) -> None:
        self.screen.flash(0, 0)
        for percent in self.learner.train(counts, self.examples):
            self.screen.draw(1 - (2 << percent // 4), 0)
        self.trained = True

    def step(self, sample: tuple[int, int, int], now_ms: int) -> None:
        # Describing a movement takes most of a step, so it is judged in the next.
        movement, self.movement = self.movement, self.motion.feed(sample)
        self.listen(now_ms)
        link = self.link
        if not self.recorder and (link.mode != self.mode or link.order_flags & RETRAIN):
            self.buttons.spend()  # A button that is down was pressed for the last order.
        self.mode, press = link.mode, self.buttons.poll(now_ms)
        if self.recorder:
            self.record(self.recorder, press, movement, now_ms)
        elif link.order_flags & RETRAIN or (press == LONG_A and link.mode == IDLE):
            self.recorder = Recorder(self.examples)
        else:
            self.play(press, movement, now_ms)
        link.order_flags &= ~RETRAIN
        flags = TRAINING if self.recorder else TRAINED * self.trained
        if link.mode == BRUSH and not self.recorder:
            flags += FIRST_HELD * self.buttons.held
        tilt_x, tilt_y = [min(max(mg // TILT_STEP_MG, -127), 127) for mg in sample[:2]]
        link.speak(running_time(), flags, tilt_x, tilt_y)
        self.screen.draw(self.picture(now_ms, tilt_x, tilt_y), now_ms)

    def listen(self, now_ms: int) -> None:
        for packet in self.ports.packets_by_cable():
            self.link.hear(packet, now_ms)
        for _ in range(48):
            heard = radio.receive_bytes()
            if heard is None:
                break
            self.link.hear(heard, now_ms)

    def record(
        self, recorder: Recorder, press: int, movement: tuple[bytes, int] | None, now_ms: int
    ) -> None:
        if press == LONG_A:
            self.recorder = None
            load(self.examples)  # Brings back the examples that were recorded over.
            return
        if press:
            self.screen.flash(0, 0)
            answer = recorder.press(press, now_ms)
        else:
            answer = recorder.watch(self.motion, movement, now_ms)
        if recorder.finished:
            save(recorder.counts, self.examples)
            self.recorder = None
            self.learn(recorder.counts)
            answer = TICK
        if answer:
            self.screen.flash(answer, running_time() + FLASH_MS)

    def play(self, press: int, movement: tuple[bytes, int] | None, now_ms: int) -> None:
        in_game = self.link.mode in (THROW, PICK)
        if press and in_game:
            self.link.tell(
                FIRST_BUTTON + (A if press == LONG_A else press) - 1, self.buttons.pressed_ms
            )
        if self.buttons.held:
            self.motion.restart()  # The jolt of a press is not a gesture as well.
        elif movement and self.trained:
            gesture = self.learner.judge(*movement)
            if gesture is not None and in_game:
                age_samples = 0 if movement[0][IS_POSE] else self.motion.clock - self.motion.ended
                self.link.tell(FIRST_GESTURE + gesture, now_ms - age_samples * SAMPLE_MS)
            elif gesture is not None and self.link.mode == IDLE:
                self.screen.flash(ROCK + gesture, now_ms + FLASH_MS)

    def picture(self, now_ms: int, tilt_x: int, tilt_y: int) -> int:
        link = self.link
        if self.recorder:
            return self.recorder.picture(now_ms)
        if not link.counter or link.order_flags & SHOW_PATTERN:
            if self.pattern[0] != link.nonce:
                self.pattern = link.nonce, -bars(link.nonce)
            return self.pattern[1]
        if link.glyph:
            return link.glyph
        if link.order_flags & HAS_CUE:
            if now_ms < link.cue_ms:
                return SMALL_DIAMOND
            return DIAMOND if now_ms < link.cue_ms + link.cue_length_ms else -ALL_LIGHTS
        if link.mode == BRUSH:
            column, row = [min(max((tilt + 40) // 16, 0), 4) for tilt in (tilt_x, tilt_y)]
            return -1 << 5 * row + column
        return DOT


def run_controller(channel: int, group: int) -> None:
    accelerometer.set_range(4)
    controller = Controller(channel, group)
    due_ms = 0
    while True:
        restart_before_clock_wraps()
        # A short delay is made up. After a long one, such as training, the beat starts afresh.
        due_ms = max(due_ms, running_time() - 2 * SAMPLE_MS) + SAMPLE_MS
        sample = accelerometer.get_values()
        if controller.motion.is_stale(sample):
            # Our beat has drifted onto the sensor's, where samples get doubled and dropped.
            due_ms += SIDESTEP_MS
            sleep(SIDESTEP_MS)
            sample = accelerometer.get_values()
        controller.step(sample, running_time())
        sleep(max(due_ms - running_time(), 0))
