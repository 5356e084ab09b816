"""One emulated micro:bit v2, as a person would handle it."""

import io
import random
from functools import cache

from intelhex import IntelHex

from tests.support.emulator import outside, peripherals
from tests.support.emulator.chip import FACTORY_INFO, PAGE, Chip
from tests.support.emulator.peripherals import Flash

FLAT = (0, 0, -1000)
_USER_INFO = FACTORY_INFO + PAGE
_RUNNING_TIME = 0x20002598  # Where MicroPython 2.1.2 counts milliseconds.
_TOUCH_IRQ, _DISPLAY_IRQ = 26, 27
_UNMODELLED = (0x40006000, 0x40007000, 0x4001C000, 0x4001F000, 0x40021000, 0x40022000, 0x40028000)


class Board:
    """Boots a .hex. `number` tells boards apart: it seeds the chip's factory secret.

    To save time the touch and display interrupts are held back, except while `leds` looks.
    `every_interrupt` lets them run, for measuring load.
    """

    def __init__(self, hex_text, number=1, *, cycles_per_instruction=1, every_interrupt=False):
        image, self._user_info = _image(hex_text)
        self.flash = bytearray(image)
        self.on_air = lambda settings, packet: None
        self.held = set()
        self._number = number
        self._rng = random.Random(number)
        self._cycles_per_instruction = cycles_per_instruction
        self._muted = 0 if every_interrupt else 1 << _TOUCH_IRQ | 1 << _DISPLAY_IRQ
        self.power_cycle()

    def power_cycle(self):
        """Only the flash survives. The board's clock starts again from zero."""
        chip = self.chip = Chip(bytes(self.flash[: Flash.START]), self._cycles_per_instruction)
        chip.muted = self._muted
        chip.map_plain(*_UNMODELLED)
        self._write_factory_info()
        self._samples, self._played_at_s = [FLAT], 0
        peripherals.Clock(chip)
        peripherals.Aes(chip)
        self._watchdog = peripherals.Watchdog(chip)
        peripherals.RandomNumbers(chip, self._rng)
        bases = (0x40008000, 0x40009000, 0x4000A000, 0x4001A000, 0x4001B000)
        timers = [peripherals.Timer(chip, base) for base in bases]
        outside.MotionSensor(chip, 0x40003000, self._motion)
        sensor = outside.MotionSensor(chip, 0x40004000, self._motion)
        self._pins = outside.Pins(chip, self.held, sensor, timers[-1])
        self._serial = outside.Serial(chip)
        self.radio = outside.Radio(chip, lambda *packet: self.on_air(*packet))
        self.flash_controller = Flash(chip, memoryview(self.flash))

    @property
    def seconds(self):
        return self.chip.now_us / 1e6

    def run(self, seconds):
        self.chip.run_until(self.chip.now_us + seconds * 1e6)
        if self.chip.wants_reset or self._watchdog.has_expired:
            self.power_cycle()

    def set_clock(self, running_ms):
        """Changes what `running_time` says, as if the board had been on for that long."""
        self.chip.set_word(_RUNNING_TIME, running_ms)

    def write(self, data):
        """To the board's serial port."""
        self._serial.feed(data)

    def read(self):
        """What the board has written to its serial port since the last call."""
        data = bytes(self._serial.written)
        self._serial.written.clear()
        return data

    def read_until(self, ending, seconds=20):
        """Runs a program that prints, and returns what came before. A traceback fails at once."""
        text, end_s = "", self.seconds + seconds
        while ending not in text:
            assert self.seconds < end_s, text
            self.run(0.2 if "Traceback" in text else 0.002)
            failed, text = "Traceback" in text, text + self.read().decode()
            assert not failed, text
        return text.partition(ending)[0]

    def start_playing(self, samples):
        """Moves the board through samples of milli-g at 50 Hz. It then stays at the last."""
        self._samples, self._played_at_s = samples, self.seconds

    def is_ready(self):
        """Whether a hub or controller has time on its hands: it is not starting or training."""
        on_since_us, slept_us = self.radio.on_since_us, self.chip.slept_us
        return on_since_us < slept_us and self.chip.now_us - slept_us < 30_000

    def leds(self):
        """Five rows of "#" and ".", read from the display's pins over a fiftieth of a second."""
        self.chip.muted &= ~(1 << _DISPLAY_IRQ)
        self.run(0.025)
        self.chip.muted = self._muted
        return list(self._pins.rows)

    def pattern(self):
        """The heights of the bars on the display, as a pupil would read them out."""
        return "".join(str(column.count("#")) for column in zip(*self.leds(), strict=True))

    def _motion(self, seconds):
        index = round((seconds - self._played_at_s) * 50 + 0.001)
        return self._samples[min(max(index, 0), len(self._samples) - 1)]

    def _write_factory_info(self):
        factory = random.Random(f"factory {self._number}")
        self.chip.cpu.mem_write(FACTORY_INFO, b"\xff" * PAGE + self._user_info)
        self.chip.cpu.mem_write(FACTORY_INFO + 0x60, factory.randbytes(8))
        self.chip.cpu.mem_write(FACTORY_INFO + 0x80, factory.randbytes(32))
        # Page size, pages and part; then the pin and reset settings, which spare a restart.
        words = {0x10: PAGE, 0x14: 128, 0x100: 0x52833, 0x1200: 18, 0x1204: 18, 0x120C: 0}
        for offset, value in words.items():
            self.chip.set_word(FACTORY_INFO + offset, value)


@cache
def _image(hex_text):
    memory = IntelHex(io.StringIO(hex_text))
    return memory.tobinstr(0, size=Flash.END), memory.tobinstr(_USER_INFO, size=PAGE)
