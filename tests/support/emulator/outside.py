"""The parts of a board that reach the outside world."""

import math
import struct
from collections import deque

from tests.support.emulator.chip import Peripheral

SERIAL_BYTE_US = 86.8


class Serial(Peripheral):
    """115200 baud each way. What overflows the runtime's buffer is lost there, as on a board."""

    def __init__(self, chip):
        super().__init__(chip, 0x40002000)
        self.written = bytearray()
        self._arriving = deque()
        self._buffer, self._filled = None, 0

    def feed(self, data):
        if data and not self._arriving:
            self.chip.after(SERIAL_BYTE_US, self._arrive)
        self._arriving += data

    def task(self, offset):
        if offset == 0:
            self._start_buffer()
        elif offset == 8:
            self.written += self.chip.cpu.mem_read(self[0x544], self[0x548])
            self.chip.after_transfer(SERIAL_BYTE_US * self[0x548], lambda: self.signal(0x120))
        elif offset == 0xC:
            self.signal(0x158)

    def _start_buffer(self):
        self._buffer, self._filled = self[0x534], 0
        self.signal(0x14C)

    def _arrive(self):
        if self._buffer is None:
            self._arriving.popleft()
        elif not self[0x108]:
            self.chip.cpu.mem_write(self._buffer + self._filled, bytes([self._arriving.popleft()]))
            self._filled += 1
            self.signal(0x108)
            if self._filled == self[0x538]:
                self.registers[0x53C] = self._filled
                self.signal(0x110)
                self._start_buffer()
        if self._arriving:
            self.chip.after(SERIAL_BYTE_US, self._arrive)


class Radio(Peripheral):
    """Packets reach every radio with the same settings. None collide, and none is lost."""

    SIGNAL_DBM = -55

    def __init__(self, chip, on_air):
        super().__init__(chip, 0x40001000)
        self.on_since_us = math.inf
        self._on_air = on_air
        self._state = "off"
        self._heard = deque()

    @property
    def settings(self):
        return tuple(self[offset] for offset in (0x508, 0x510, 0x51C, 0x524))

    def hear(self, settings, packet):
        if settings == self.settings:
            self._heard.append(packet)
            self._deliver()

    def task(self, offset):
        if offset in (0, 4):
            self._state = "ready to receive" if offset else "ready to send"
            self.chip.now_us += 140
            self.on_since_us = min(self.on_since_us, self.chip.now_us)
            self.signal(0x100)
        elif offset == 0x10:
            self._state = "off"
            self.signal(0x110)
        elif offset == 8 and self._state == "ready to send":
            size = self.chip.cpu.mem_read(self[0x504], 1)[0]
            self._on_air(self.settings, bytes(self.chip.cpu.mem_read(self[0x504] + 1, size)))
            self.chip.after_transfer(8 * (size + 9), lambda: self.signal(0x10C))
        elif offset == 8:
            self._state = "receiving"
            self.chip.after(250, self._deliver)

    def _deliver(self):
        if self._heard and self._state == "receiving":
            packet = self._heard.popleft()[: self[0x518] & 0xFF]
            self.chip.cpu.mem_write(self[0x504], bytes([len(packet)]) + packet)
            self.registers |= {0x400: 1, 0x548: -self.SIGNAL_DBM}
            self._state = "ready to receive"
            self.signal(0x10C)


class MotionSensor(Peripheral):
    """An I2C master with the LSM303AGR behind it. `motion(seconds)` gives x, y, z in milli-g."""

    _ACCELEROMETER, _COMPASS = 0x19, 0x1E
    _RATES_HZ = (0, 1, 10, 25, 50, 100, 200, 400, 1620, 1344)

    def __init__(self, chip, base, motion):
        super().__init__(chip, base)
        self._collected_s = 0
        self._motion = motion
        self._memory = bytearray(0x100)
        self._memory[0x0F] = 0x33
        self._cursor = 0

    @property
    def has_sample(self):
        return self._measured_s() > self._collected_s

    def _measured_s(self):
        """When the sensor last measured, which it does on its own beat."""
        rate_hz = self._RATES_HZ[self._memory[0x20] >> 4]
        return rate_hz and int(self.chip.now_us * rate_hz / 1e6) / rate_hz

    def task(self, offset):
        if offset == 0x14:
            self.signal(0x104)
        elif offset == 0x1C:  # Suspend: the driver's way out if it has missed that event.
            self.signal(0x148)
        elif offset in (0, 8) and self[0x588] not in (self._ACCELEROMETER, self._COMPASS):
            self.registers[0x4C4] = 2
            self.signal(0x124)
        elif offset == 8:
            data = self.chip.cpu.mem_read(self[0x544], self[0x548])
            if data and self[0x588] == self._ACCELEROMETER:
                self._cursor = data[0] & 0x7F
                self._memory[self._cursor : self._cursor + len(data) - 1] = data[1:]
            self.signal(0x150)
            self._finish(len(data), 0x160, 0x148 if self[0x200] & 0x100 else 0x104)
        elif offset == 0:
            self.chip.cpu.mem_write(self[0x534], self._read(self[0x538]))
            self._finish(self[0x538], 0x15C, 0x104)

    def _read(self, size):
        if self[0x588] == self._COMPASS:
            return bytes(size)
        self._memory[0x27] = 8 * self.has_sample
        if self._cursor == 0x28:
            self._collected_s = self._measured_s()
            range_g = 2 << (self._memory[0x23] >> 4 & 3)
            x, y, z = self._motion(self._collected_s)
            # The sensor is mounted upside down, and gives 10 bits.
            raw = (min(max(int(mg * 32 / range_g), -32768), 32767) & ~63 for mg in (x, -y, z))
            self._memory[0x28:0x2E] = struct.pack("<3h", *raw)
        return bytes(self._memory[self._cursor : self._cursor + size])

    def _finish(self, size, *events):
        self.chip.after_transfer(22.5 * (size + 1), lambda: self.signal(*events))


class Pins(Peripheral):
    """Port 0: the buttons, the sensor's interrupt line, and the rows of the display."""

    _ROW_PINS = (21, 22, 15, 24, 19)
    _BUTTON_PINS = {"A": 14, "B": 23}
    _SENSOR_PIN = 25

    def __init__(self, chip, held, sensor, display_timer):
        super().__init__(chip, 0x50000000)
        self.rows = ["....."] * 5
        self._held, self._sensor, self._display_timer = held, sensor, display_timer

    def read(self, offset):
        if offset == 0x510:
            low = sum(1 << self._BUTTON_PINS[button] for button in self._held)
            low |= self._sensor.has_sample << self._SENSOR_PIN
            return 0xFFFFFFFF & ~low
        return 0xFFFFFFFF if offset == 0x810 else self[offset]

    def configured(self, offset):
        for row, pin in enumerate(self._ROW_PINS):
            if offset == 0x508 and self[offset] >> pin & 1:
                lit = (self._display_timer[0x544 + 4 * column] > 0 for column in range(5))
                self.rows[row] = "".join(".#"[on] for on in lit)
