"""One pupil's camera frames through a throw, kept as bytes. All times count from the reveal."""

import math
import struct
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

import numpy as np

from game_rules.protocol.frames import (
    HAND_BYTES,
    LANDMARK_SCALE,
    WORLD_SCALE,
    HandsFrame,
    decode_frame,
    unpacked,
)
from game_rules.throws.trace import Trace

MOST_FRAMES = 400
"""More than the slowest throw at 60 frames a second. Any further ones are ignored."""

_ENTRY = struct.Struct("<iH")


class Arrival(NamedTuple):
    captured_ms: float
    received_ms: int
    frame: HandsFrame


class Tape:
    def __init__(self, arrivals: Iterable[Arrival] = ()) -> None:
        self.arrivals = list(arrivals)

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        tape, at = cls(), 0
        while at < len(data):
            received_ms, size = _ENTRY.unpack_from(data, at)
            at += _ENTRY.size + size
            frame = decode_frame(data[at - size : at], math.inf)
            if isinstance(frame, HandsFrame):
                tape.add(frame, frame.captured_ms, received_ms)
        return tape

    def to_bytes(self) -> bytes:
        frames = [(received, each.encode(captured)) for captured, received, each in self.arrivals]
        return b"".join(_ENTRY.pack(received, len(data)) + data for received, data in frames)

    def add(self, frame: HandsFrame, captured_ms: float, received_ms: int) -> None:
        if len(self.arrivals) < MOST_FRAMES:
            self.arrivals.append(Arrival(captured_ms, received_ms, frame))

    def frozen(self, cutoff_ms: float) -> "Tape":
        """What the machine may see. Nothing is captured after it arrives, so arrival decides.

        Arrivals are rounded down, so one in the cutoff's own millisecond came after it.
        """
        return Tape(each for each in self.arrivals if each.received_ms < cutoff_ms)

    def captured_between(self, from_ms: float, to_ms: float) -> list[Arrival]:
        return _in_order([each for each in self.arrivals if from_ms <= each.captured_ms <= to_ms])

    def trace(self) -> Trace:
        return trace_of(_in_order(self.arrivals))


def trace_of(arrivals: Sequence[Arrival]) -> Trace:
    """The first hand of each frame that has one."""
    hands = [each for each in arrivals if each.frame.landmarks]
    frames = [each.frame for each in hands]
    image = b"".join([frame.landmarks[:HAND_BYTES] for frame in frames])
    world = b"".join([frame.world_landmarks[:HAND_BYTES] for frame in frames])
    return Trace(
        np.array([each.captured_ms for each in hands], dtype=np.float64),
        unpacked(image, LANDMARK_SCALE),
        unpacked(world, WORLD_SCALE) if world and len(world) == len(image) else None,
        frames[-1].width if frames else 1,
        frames[-1].height if frames else 1,
    )


def _in_order(arrivals: Iterable[Arrival]) -> list[Arrival]:
    return sorted(arrivals, key=lambda each: each.captured_ms)
