"""A class on a simulated radio channel, running the firmware's own link and hub code in CPython.

Packets that overlap on the air destroy each other, and each listener then loses a share of the
rest. The hub's cable carries 115200 baud, and its input holds 128 bytes.
"""

import heapq
import itertools
import random
from collections import deque
from types import SimpleNamespace

from firmware.hosted import HostedFirmware
from firmware.radio_link.keys import SealingKey
from firmware.radio_link.radio import Radio

SERIAL_BYTE_MS = 0.0868
TURNAROUND_MS = 0.14
"""A radio is deaf for this long before and after it sends."""
HUB_WORK_MS = 1.6
"""For each packet, besides its time on the cable. From the emulator, at 2 cycles an instruction."""
USB_MS = 2
SAMPLE_MS = 20


def firmware(secret=bytes(16), rng=random, **parts):
    def run_aes(job, _unit):
        job[32:] = SealingKey(bytes(job[:16]))._encrypt(bytes(job[16:32]))

    memory = dict(enumerate(secret, start=0x10000080))
    # Every module gets every part, and takes the ones that it has on a board.
    hardware = SimpleNamespace(mem8=memory, mem32=None, run_aes=run_aes, **parts)
    hardware.config = hardware.on = hardware.kbd_intr = lambda *_, **__: None
    hardware.Image = hardware.display = hardware.reset = hardware.running_time = None
    names = ("machine", "microbit", "micropython", "radio", "firmware.board.aes")
    return HostedFirmware(dict.fromkeys(names, hardware) | {"random": rng})


class Pupil:
    def __init__(self, room):
        self._room = room
        self._secret = room.rng.randbytes(16)
        self.inbox = deque(maxlen=48)
        self.flags = 0
        self.switch_on()
        self.id = self.link.public_key.hex()
        room.after(room.rng.uniform(0, SAMPLE_MS), self._sample)

    def switch_on(self):
        uart = SimpleNamespace(write=lambda line: None)
        board = firmware(self._secret, self._room.rng, uart=uart, send_bytes=self._send)
        self.link, self._started_ms = board.module("link").Link(), self._room.now_ms

    @property
    def clock_ms(self):
        return int(self._room.now_ms - self._started_ms)

    def _send(self, packet):
        self._room.transmit(self, packet)

    def _sample(self):
        while self.inbox:
            self.link.hear(self.inbox.popleft(), self.clock_ms)
        self.link.speak(self.clock_ms, self.flags, 10, -20)
        self._room.after(SAMPLE_MS, self._sample)


class Hub:
    def __init__(self, room):
        self._room = room
        self.inbox = deque(maxlen=48)
        self.pipe = "usb"
        self.overflowed_bytes = 0
        self._cable, self._cable_free_ms, self._busy_ms = deque(), 0, 0
        board = firmware(
            uart=SimpleNamespace(read=self._read, write=self._write),
            send_bytes=self._send,
            receive_full=lambda: (self.inbox.popleft(), -60, 0) if self.inbox else None,
            sleep=lambda ms: self._spend(3),  # The runtime wakes only for an interrupt.
        )
        self._relay, self._ports = board.module("hub").relay, board.module("lines").Ports(7, 1)
        self._loop()

    def feed(self, line):
        start_ms = max(self._cable_free_ms, self._room.now_ms + USB_MS)
        for count, byte in enumerate(line.encode() + b"\n", start=1):
            self._cable_free_ms = start_ms + count * SERIAL_BYTE_MS
            self._cable.append((self._cable_free_ms, byte))

    def _read(self):
        arrived = bytearray()
        while self._cable and self._cable[0][0] <= self._room.now_ms:
            arrived.append(self._cable.popleft()[1])
        self.overflowed_bytes += max(len(arrived) - 128, 0)
        return bytes(arrived[:128])

    def _write(self, line):
        done_ms = self._spend(HUB_WORK_MS + len(line) * SERIAL_BYTE_MS)
        self._room.after(done_ms + USB_MS, lambda: self.pipe and self._room.read(self.pipe, line))

    def _send(self, packet):
        self._room.after(self._spend(HUB_WORK_MS), lambda: self._room.transmit(self, packet))

    def _spend(self, ms):
        self._busy_ms += ms
        return self._busy_ms

    def _loop(self):
        self._busy_ms = 0.1
        self._relay(self._ports)
        self._room.after(self._busy_ms, self._loop)


class Classroom:
    def __init__(self, pupils, loss=0.0, seed=0):
        self.rng = random.Random(seed)
        self.loss = loss
        self.now_ms = 0.0
        self.events = []
        """Each with the time that it reached the server."""
        self.lines, self.overheard = [], []
        self.collisions = 0
        self._agenda, self._numbers = [], itertools.count()
        self._on_air, self._deaf_until_ms = [], {}
        self._wake_ms = None
        self.restart_server()
        self.hub = Hub(self)
        self.pupils = [Pupil(self) for _ in range(pupils)]

    def restart_server(self):
        self.link = Radio(self.rng.randbytes(32))

    def after(self, delay_ms, action):
        heapq.heappush(self._agenda, (self.now_ms + delay_ms, next(self._numbers), action))

    def run(self, ms, until=lambda: False):
        end_ms = self.now_ms + ms
        self._serve()
        while self.now_ms < end_ms and not until():
            pause_ms = min(self.now_ms + 20, end_ms)
            while self._agenda[0][0] <= pause_ms:
                self.now_ms, _, action = heapq.heappop(self._agenda)
                action()
            self.now_ms = pause_ms
        return bool(until())

    def claim_all(self):
        for pupil in self.pupils:
            self.link.claim(pupil.id, self.now_ms)
        assert self.run(30_000, self.all_connected)
        self.run(1000)

    def all_connected(self):
        states = {state.microbit: state.presence for state in self.link.microbits()}
        return all(states.get(pupil.id) == "connected" for pupil in self.pupils)

    def seen(self, kind):
        return [event for _, event in self.events if isinstance(event, kind)]

    def read(self, pipe, line):
        self.lines.append(line)
        self.events += [(self.now_ms, e) for e in self.link.receive(pipe, line, self.now_ms)]
        self._serve()

    def transmit(self, sender, packet):
        """Anyone may: a sender of None is a spare board that a pupil has programmed."""
        self.overheard.append(packet)
        flight = SimpleNamespace(clear=not self._on_air)
        air_ms = 0.008 * (len(packet) + 9)
        # The turn before sending is counted after it too, which loses as many packets.
        self._deaf_until_ms[sender] = self.now_ms + air_ms + 2 * TURNAROUND_MS
        for other in self._on_air:
            other.clear = False
        self._on_air.append(flight)

        def land():
            self._on_air = [other for other in self._on_air if other is not flight]
            self.collisions += not flight.clear
            for listener in [self.hub, *self.pupils] if flight.clear else []:
                listening = self._deaf_until_ms.get(listener, 0) < self.now_ms - air_ms
                if listening and self.rng.random() >= self.loss:
                    listener.inbox.append(packet)

        self.after(air_ms, land)

    def _serve(self):
        """As a server should: it acts after each line and at each deadline, and never polls."""
        self.events += [(self.now_ms, event) for event in self.link.advance(self.now_ms)]
        for pipe, line in self.link.lines_to_write(self.now_ms):
            if pipe == self.hub.pipe:
                self.hub.feed(line)
        if (wake_ms := self.link.deadline_ms) not in (None, self._wake_ms):
            assert wake_ms > self.now_ms
            self._wake_ms = wake_ms
            self.after(wake_ms - self.now_ms + 0.001, self._serve)
