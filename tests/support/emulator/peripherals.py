"""The chip's clocks, flash and other inner parts."""

import math

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from tests.support.emulator.chip import PAGE, Peripheral


class Clock(Peripheral):
    def __init__(self, chip):
        super().__init__(chip, 0x40000000)
        self.registers[0x400] = 1  # Started by the reset button, which skips a wait for USB.

    def task(self, offset):
        if offset in (0, 8):
            self.signal(0x100 + offset // 2)


class Timer(Peripheral):
    _JUST_MISSED_US = 200
    """Time moves in steps here, so it can pass a deadline while the program is still setting it."""

    def __init__(self, chip, base):
        super().__init__(chip, base)
        self._count, self._since_us = 0, None
        self._plans = [None] * 4

    def task(self, offset):
        if offset >= 0x40:
            self.registers[0x500 + offset] = self._now() & self._top()
            return
        self._count = 0 if offset == 0xC else self._now()
        running = offset == 0 or (offset == 0xC and self._since_us is not None)
        self._since_us = self.chip.now_us if running else None
        for channel in range(4):
            self._plan(channel)

    def configured(self, offset):
        if 0x540 <= offset < 0x550:
            self._plan((offset - 0x540) // 4, self._JUST_MISSED_US)
        elif 0x140 <= offset < 0x150 or 0x300 <= offset <= 0x308:
            for channel in range(4):
                if not self._plans[channel] and not self[0x140 + 4 * channel]:
                    self._plan(channel)

    def _plan(self, channel, grace_us=0):
        """Sets an alarm for the channel's next match, in place of any that it had."""
        self._plans[channel] = None
        if self._since_us is None or not self.mask >> 16 + channel & 1:
            return
        plan = self._plans[channel] = object()
        tick_us = (1 << self[0x510]) / 16
        delay_us = (((self[0x540 + 4 * channel] - self._now() - 1) & self._top()) + 1) * tick_us
        if delay_us > (self._top() + 1) * tick_us - grace_us:
            delay_us = 0
        self.chip.after(delay_us, lambda: plan is self._plans[channel] and self._match(channel))

    def _match(self, channel):
        self._plans[channel] = None
        self.signal(0x140 + 4 * channel)
        if self[0x200] >> channel & 1:
            self._count, self._since_us = 0, self.chip.now_us

    def _now(self):
        if self._since_us is None:
            return self._count
        return self._count + int((self.chip.now_us - self._since_us) * 16 / (1 << self[0x510]))

    def _top(self):
        return (0xFFFF, 0xFF, 0xFFFFFF, 0xFFFFFFFF)[self[0x508] & 3]


class Watchdog(Peripheral):
    _RELOAD_WORD = 0x6E524635

    def __init__(self, chip):
        super().__init__(chip, 0x40010000)
        self._timeout_us = self._due_us = math.inf

    @property
    def has_expired(self):
        return self.chip.now_us >= self._due_us

    def task(self, offset):
        if offset == 0 and self._due_us == math.inf:
            self._timeout_us = (self[0x504] + 1) / 32768 * 1e6
            self._due_us = self.chip.now_us + self._timeout_us

    def configured(self, offset):
        if offset == 0x600 and self[offset] == self._RELOAD_WORD and not self.has_expired:
            self._due_us = self.chip.now_us + self._timeout_us


class RandomNumbers(Peripheral):
    def __init__(self, chip, rng):
        super().__init__(chip, 0x4000D000)
        self._rng = rng

    def read(self, offset):
        return {0x100: 1, 0x508: self._rng.randrange(256)}.get(offset, 0)


class Aes(Peripheral):
    def __init__(self, chip):
        super().__init__(chip, 0x4000E000)

    def task(self, offset):
        if offset == 0:
            job = bytes(self.chip.cpu.mem_read(self[0x504], 32))
            cipher = Cipher(algorithms.AES(job[:16]), modes.ECB()).encryptor()
            self.chip.cpu.mem_write(self[0x504] + 32, cipher.update(job[16:]))
            self.signal(0x100)


class Flash(Peripheral):
    """The flash from the file system up. Writing only clears bits, and only when it is enabled."""

    START, END = 0x6D000, 0x80000

    def __init__(self, chip, memory):
        super().__init__(chip, 0x4001E000)
        self.changes_until_power_cut = None
        self._memory = memory
        chip.cpu.mmio_map(self.START, self.END - self.START, self._load, None, self._store, None)

    def read(self, offset):
        return 1 if offset in (0x400, 0x408) else self[offset]

    def configured(self, offset):
        if offset == 0x508 and self[0x504] == 2 and self._has_power():
            self._memory[self[0x508] : self[0x508] + PAGE] = b"\xff" * PAGE
            self.chip.now_us += 85_000

    def _load(self, _cpu, offset, size, _):
        return int.from_bytes(self._memory[self.START + offset :][:size], "little")

    def _store(self, cpu, offset, size, value, _):
        if self[0x504] == 1 and self._has_power():
            value &= self._load(cpu, offset, size, None)
            self._memory[self.START + offset :][:size] = value.to_bytes(size, "little")
            self.chip.now_us += 41

    def _has_power(self):
        if self.changes_until_power_cut is None:
            return True
        self.changes_until_power_cut -= 1
        return self.changes_until_power_cut >= 0
