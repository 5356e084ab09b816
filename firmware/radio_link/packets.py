"""The packets inside the lines. Their layouts are mirrored in the firmware's `link` module."""

import struct
from dataclasses import astuple, dataclass

from firmware.radio_link.events import Learning
from firmware.radio_link.keys import TAG_BYTES, SealingKey

VERSION = 1
HUB, HELLO, REPORT, OFFER, ORDER = b"B", b"H", b"R", b"K", b"O"
ADDRESS_BYTES = 4
TRAINED, TRAINING, A_HELD, B_HELD = 1, 2, 4, 8
WANTS_REPLY, RETRAIN, HAS_CUE, SHOW_PATTERN = 1, 2, 4, 8
FIRST_GESTURE, FIRST_BUTTON = 1, 4
TILT_STEP_G = 0.016

_HUB = struct.Struct("<cBBB")
_HELLO = struct.Struct("<cBB4s32s")
_REPORT = struct.Struct("<IHBHBBbb")
_ORDER = struct.Struct("<IBBBBiH")
_HEADER_BYTES = 1 + ADDRESS_BYTES
ORDER_BYTES = _HEADER_BYTES + _ORDER.size + TAG_BYTES


@dataclass(frozen=True, slots=True)
class Beacon:
    """A hub, saying which radio settings it has."""

    channel: int
    group: int


@dataclass(frozen=True, slots=True)
class Hello:
    """A micro:bit that has no session. Anyone can forge this."""

    flags: int
    nonce: bytes
    public_key: bytes

    @property
    def pattern(self) -> str:
        number = int.from_bytes(self.nonce, "little")
        return "".join(str(number // 5**column % 5 + 1) for column in range(5))


@dataclass(frozen=True, slots=True)
class Report:
    """What a claimed micro:bit says: its state, its tilt and its oldest unacknowledged event."""

    sent_ms: int
    """On the micro:bit's clock. It only grows, so it is also the counter that exposes a replay."""
    heard: int
    """The low 16 bits of the counter in the last order that the micro:bit heard."""
    sequence: int
    age_ms: int
    code: int
    """0 for no event, 1-3 for a gesture, 4-6 for a button."""
    flags: int
    tilt_x: int
    tilt_y: int


@dataclass(frozen=True, slots=True)
class SealedReport:
    packet: bytes

    @property
    def address(self) -> bytes:
        return self.packet[1:_HEADER_BYTES]

    def open(self, key: SealingKey) -> Report | None:
        body = key.open(REPORT, self.packet[_HEADER_BYTES:])
        return Report(*_REPORT.unpack(body)) if body else None


@dataclass(frozen=True, slots=True)
class OrderPacket:
    counter: int
    acknowledged: int
    mode: int
    glyph: int
    flags: int
    move_at_ms: int
    """On the micro:bit's clock, so a resend does not move the cue."""
    move_for_ms: int

    def seal(self, address: bytes, key: SealingKey) -> bytes:
        return ORDER + address + key.seal(ORDER, _ORDER.pack(*astuple(self)))


@dataclass(frozen=True, slots=True)
class OtherVersion:
    pass


def decode_packet(packet: bytes) -> Beacon | Hello | SealedReport | OtherVersion | None:
    kind, size = packet[:1], len(packet)
    if kind in (HUB, HELLO) and size > 1 and packet[1] != VERSION:
        return OtherVersion()
    if kind == HUB and size == _HUB.size:
        return Beacon(*_HUB.unpack(packet)[2:])
    if kind == HELLO and size == _HELLO.size:
        return Hello(*_HELLO.unpack(packet)[2:])
    if kind == REPORT and size == _HEADER_BYTES + _REPORT.size + TAG_BYTES:
        return SealedReport(packet)
    return None


def offer_packet(hello: Hello, host_nonce: bytes, host_public: bytes) -> bytes:
    return OFFER + hello.public_key[:ADDRESS_BYTES] + hello.nonce + host_nonce + host_public


def learning_of(flags: int) -> Learning:
    if flags & TRAINING:
        return "training"
    return "trained" if flags & TRAINED else "untrained"
