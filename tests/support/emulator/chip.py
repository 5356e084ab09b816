"""An nRF52833's processor, memory and interrupts under Unicorn, in simulated time.

Time advances by instructions at 64 MHz and leaps over sleeps. Interrupts run to completion, one at
a time. The bootloader is skipped and the Bluetooth stack answers that it is off.
"""

import heapq
import itertools
import struct

from unicorn import UC_ARCH_ARM, UC_ERR_INSN_INVALID, UC_HOOK_INTR, Uc, UcError, arm_const
from unicorn import UC_MODE_MCLASS as M_PROFILE
from unicorn import UC_MODE_THUMB as THUMB

PC, SP, LR = arm_const.UC_ARM_REG_PC, arm_const.UC_ARM_REG_SP, arm_const.UC_ARM_REG_LR
R0, XPSR = arm_const.UC_ARM_REG_R0, arm_const.UC_ARM_REG_XPSR
PRIMASK = arm_const.UC_ARM_REG_PRIMASK

APPLICATION = 0x1C000
FACTORY_INFO = 0x10000000
CLOCK_MHZ = 64
PAGE = 0x1000

_RAM, _RAM_BYTES = 0x20000000, 0x20000
_HANDLER_RETURN = 0x00F00000
_SYSTEM_CONTROL = 0xE000E000
_WAIT_FOR_EVENT, _WAIT_FOR_INTERRUPT = b"\x20\xbf", b"\x30\xbf"
_SUPERVISOR_CALL, _IS_BLUETOOTH_ON, _SET_VECTORS = 2, 0x12, 0x13
_SHORTEST_RUN, _LONGEST_RUN = 1000, 32_000


class Peripheral:
    """A page of registers with Nordic's usual tasks, events and interrupt mask."""

    def __init__(self, chip, base):
        self.chip = chip
        self.registers = {}
        self.irq = base >> 12 & 63
        self.mask = 0
        self.raised = 0
        chip.cpu.mmio_map(base, PAGE, self._on_read, None, self._on_write, None)

    def __getitem__(self, offset):
        return self.registers.get(offset, 0)

    def read(self, offset):
        return self[offset]

    def task(self, offset):
        pass

    def configured(self, offset):
        pass

    def signal(self, *events):
        for event in events:
            self.registers[event] = 1
            self.raised |= 1 << (event - 0x100) // 4
        self._tell_chip()

    def _on_read(self, _cpu, offset, _size, _):
        return self.mask if 0x300 <= offset <= 0x308 else self.read(offset)

    def _on_write(self, _cpu, offset, _size, value, _):
        if offset < 0x100:
            if value:
                self.task(offset)
            return
        self.registers[offset] = value
        if offset < 0x180:
            self.raised &= ~(1 << (offset - 0x100) // 4)
            self._tell_chip()
        elif 0x300 <= offset <= 0x308:
            self.mask = {0x300: value, 0x304: self.mask | value, 0x308: self.mask & ~value}[offset]
            self._tell_chip()
        self.configured(offset)

    def _tell_chip(self):
        if self.raised & self.mask:
            self.chip.pending |= 1 << self.irq
        else:
            self.chip.pending &= ~(1 << self.irq)


class Chip:
    def __init__(self, program, cycles_per_instruction):
        self.cpu = Uc(UC_ARCH_ARM, THUMB | M_PROFILE)
        self.cpu.ctl_set_cpu_model(arm_const.UC_CPU_ARM_CORTEX_M4)
        self.now_us = 0.0
        self.slept_us = 0.0
        self.instructions = 0
        self.pending = 0
        self.muted = 0
        self._program = program
        self._enabled = 0
        self._awake_for = 0
        self._asleep = False
        self._per_us = CLOCK_MHZ / cycles_per_instruction
        self._alarms = []
        self._alarm_numbers = itertools.count()
        self._system = {0xD08: APPLICATION}
        self._cycles_read = 0
        for base, size in [(0, len(program)), (_RAM, _RAM_BYTES), (FACTORY_INFO, 2 * PAGE)]:
            self.cpu.mem_map(base, size)
        self.map_plain(_HANDLER_RETURN, 0xF0000000)
        self.cpu.mem_write(0, program)
        self.cpu.mmio_map(_SYSTEM_CONTROL, PAGE, self._read_system, None, self._write_system, None)
        self.cpu.mmio_map(0xE0001000, PAGE, self._read_cycles, None, lambda *_: None, None)
        self.cpu.hook_add(UC_HOOK_INTR, self._supervisor_call)
        self.cpu.reg_write(SP, self.word(APPLICATION))
        self._pc = self.word(APPLICATION + 4)

    def map_plain(self, *bases):
        """Registers that only need remembering are memory, which costs no call into Python."""
        for base in bases:
            self.cpu.mem_map(base, PAGE)

    @property
    def wants_reset(self):
        return bool(self._system.get(0xD0C, 0) & 4)

    def word(self, address):
        return int.from_bytes(self.cpu.mem_read(address, 4), "little")

    def set_word(self, address, value):
        self.cpu.mem_write(address, struct.pack("<I", value))

    def after(self, delay_us, action):
        heapq.heappush(self._alarms, (self.now_us + delay_us, next(self._alarm_numbers), action))

    def after_transfer(self, length_us, action):
        """For a transfer that the program has just started.

        The time stands at the start of the current run, so the transfer is timed from its end.
        Otherwise it could be over by the next instruction, which no driver expects.
        """
        self.after(0, lambda: self.after(length_us, action))

    def run_until(self, end_us):
        while self.now_us < end_us:
            self._ring_alarms()
            waiting = self.pending & self._enabled & ~self.muted
            if waiting and not self.cpu.reg_read(PRIMASK):
                self._interrupt((waiting & -waiting).bit_length() - 1)
            elif self._asleep and not waiting:
                self.now_us = min(self._alarms[0][0], end_us) if self._alarms else end_us
                self.slept_us = self.now_us
            else:
                # A run that ends early is charged half, so runs grow only with the time awake.
                self._pc, ran = self._execute(self._pc, 0 if waiting else self._awake_for // 4)
                self._asleep = not ran
                self._awake_for = ran and self._awake_for + ran

    def _interrupt(self, irq):
        interrupted = self.cpu.context_save()
        self.cpu.reg_write(SP, self.cpu.reg_read(SP) - 0x68 & ~7)
        self.cpu.reg_write(XPSR, 1 << 24 | 16 + irq)
        self.cpu.reg_write(LR, _HANDLER_RETURN | 1)
        pc, give_up_us = self.word(self._system[0xD08] + 4 * (16 + irq)), self.now_us + 200_000
        while (pc := self._execute(pc, 0)[0]) != _HANDLER_RETURN:
            assert self.now_us < give_up_us, f"interrupt {irq} is stuck at {pc:#x}"
            self._ring_alarms()
        self.cpu.context_restore(interrupted)
        self._asleep = False

    def _ring_alarms(self):
        while self._alarms and self._alarms[0][0] <= self.now_us:
            heapq.heappop(self._alarms)[2]()

    def _execute(self, pc, budget):
        """Returns where the processor stopped, and how far it ran: 0 if it slept or returned."""
        if self._alarms:
            budget = min(budget, int((self._alarms[0][0] - self.now_us) * self._per_us))
        budget = min(max(budget, _SHORTEST_RUN), _LONGEST_RUN)
        try:
            self.cpu.emu_start(pc | 1, _HANDLER_RETURN, count=budget)
        except UcError as error:
            pc = self.cpu.reg_read(PC)
            if error.errno != UC_ERR_INSN_INVALID or self._before(pc) != _WAIT_FOR_EVENT:
                raise AssertionError(f"{error} at {pc:#x}") from None
        pc = self.cpu.reg_read(PC)
        early = pc == _HANDLER_RETURN or self._before(pc) in (_WAIT_FOR_EVENT, _WAIT_FOR_INTERRUPT)
        charged = budget // 2 if early else budget
        self.instructions += charged
        self.now_us += charged / self._per_us
        return pc, 0 if early else budget

    def _before(self, pc):
        return self._program[pc - 2 : pc]

    def _supervisor_call(self, cpu, exception, _):
        pc = cpu.reg_read(PC)
        assert exception == _SUPERVISOR_CALL, f"exception {exception} at {pc:#x}"
        call = self._before(pc)[0]
        if call == _IS_BLUETOOTH_ON:
            cpu.mem_write(cpu.reg_read(R0), b"\0")
        elif call == _SET_VECTORS:
            self._system[0xD08] = cpu.reg_read(R0)
        cpu.reg_write(R0, 0)

    def _read_system(self, _cpu, offset, _size, _):
        if offset in (0x100, 0x104):
            return self._enabled >> 8 * (offset & 4) & 0xFFFFFFFF
        return self._system.get(offset, 0)

    def _write_system(self, _cpu, offset, _size, value, _):
        if offset in (0x100, 0x104):
            self._enabled |= value << 8 * (offset & 4)
        elif offset in (0x180, 0x184):
            self._enabled &= ~(value << 8 * (offset & 4))
        else:
            self._system[offset] = value

    def _read_cycles(self, *_):
        # Busy waits poll this counter, and the time stands still during a run.
        self._cycles_read += CLOCK_MHZ
        return int(self.now_us * CLOCK_MHZ + self._cycles_read) & 0xFFFFFFFF
