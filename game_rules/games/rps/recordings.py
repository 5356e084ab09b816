"""Pupils' camera frames through a throw, kept as they are logged. All times count from the reveal.

A recording is rows of one size, so that a whole class's can be cut and read as one array.
"""

import math
import struct
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from game_rules.hands.landmarks import Points, in_square_units
from game_rules.protocol.frames import HAND_BYTES, LANDMARK_SCALE, WORLD_SCALE, HandsFrame
from game_rules.throws.trace import Trace

MOST_FRAMES = 400
"""More than the slowest throw at 60 frames a second. Any further ones are ignored."""

# A frame's row holds its first hand, if it has one. World landmarks follow in a row of their own.
_BLANK, _IMAGE, _WORLD = range(3)
_ROW = struct.Struct(f"<diHHB{HAND_BYTES}s")
_COLUMNS = np.dtype(
    [
        ("captured_ms", "<f8"),
        ("received_ms", "<i4"),
        ("size", "<u2", 2),
        ("kind", "u1"),
        ("landmarks", "<i2", (21, 3)),
    ]
)


class Recorder:
    __slots__ = ("_frames", "_pieces", "newest_ms")

    def __init__(self) -> None:
        self._pieces: list[bytes] = []
        self._frames = 0
        self.newest_ms = -math.inf
        """The latest time of capture."""

    @property
    def recording(self) -> bytes:
        self._pieces = [b"".join(self._pieces)]
        return self._pieces[0]

    def add(self, frame: HandsFrame, captured_ms: float, received_ms: int) -> None:
        self._frames += 1
        if self._frames > MOST_FRAMES:
            return
        self.newest_ms = max(self.newest_ms, captured_ms)
        width, height, _, image, world, _ = frame
        kind = _IMAGE if image else _BLANK
        self._pieces.append(_ROW.pack(captured_ms, received_ms, width, height, kind, image))
        if world:
            self._pieces.append(_ROW.pack(captured_ms, received_ms, width, height, _WORLD, world))


class Arrival(NamedTuple):
    captured_ms: float
    received_ms: int
    width: int
    height: int
    landmarks: bytes
    world_landmarks: bytes = b""


def arrivals(recording: bytes) -> list[Arrival]:
    """One recording's frames, in order of capture."""
    frames: list[Arrival] = []
    for captured_ms, received_ms, width, height, kind, hand in _ROW.iter_unpack(recording):
        if kind == _WORLD:
            frames[-1] = frames[-1]._replace(world_landmarks=hand)
        else:
            image = hand if kind == _IMAGE else b""
            frames.append(Arrival(captured_ms, received_ms, width, height, image))
    return sorted(frames, key=lambda each: each.captured_ms)


@dataclass(frozen=True, slots=True)
class Recordings:
    """Several, end to end. Each list that it gives has an item for each recording."""

    _tapes: int
    _rows: NDArray[np.void]
    _owners: NDArray[np.intp]
    _kept: NDArray[np.intp]
    """The rows that have not been cut, by recording and in order of capture."""

    @classmethod
    def of(cls, recordings: Sequence[bytes]) -> Self:
        rows = np.frombuffer(b"".join(recordings), _COLUMNS)
        owners = np.arange(len(recordings)).repeat([len(each) // _ROW.size for each in recordings])
        return cls(len(recordings), rows, owners, np.lexsort((rows["captured_ms"], owners)))

    def frozen(self, cutoff_ms: float, waits_ms: Sequence[int]) -> Self:
        """What the machine may see: captured before the cutoff, and in before each one's wait ends.

        Arrivals are rounded down, so one in the very millisecond of the freeze came after it.
        """
        frozen_ms = cutoff_ms + np.array(waits_ms)[self._owners]
        in_time = (self._rows["captured_ms"] < cutoff_ms) & (self._rows["received_ms"] < frozen_ms)
        return replace(self, _kept=self._where(in_time))

    def captured_between(self, from_ms: float, to_ms: float) -> Self:
        captured_ms = self._rows["captured_ms"]
        return replace(self, _kept=self._where((from_ms <= captured_ms) & (captured_ms <= to_ms)))

    def traces(self) -> list[Trace]:
        hands, worlds = self._of_kind(_IMAGE), self._of_kind(_WORLD)
        times_ms, sizes = self._rows["captured_ms"][hands], self._rows["size"][hands]
        image, world = self._points(hands, LANDMARK_SCALE), self._points(worlds, WORLD_SCALE)
        return [
            Trace(
                times_ms[own],
                image[own],
                world[own_world] if 0 < _length(own_world) == _length(own) else None,
                *(sizes[own.stop - 1].tolist() if _length(own) else (1, 1)),
            )
            for own, own_world in zip(self._by_tape(hands), self._by_tape(worlds), strict=True)
        ]

    def hands(self) -> Points:
        """Those of `traces`, all together and in square units."""
        return self._square(self._of_kind(_IMAGE))

    def one_hand_each(self, share: float) -> list[Points | None]:
        """In square units, from this far through each one's hands: 0 is its first, 1 its last."""
        rows = self._of_kind(_IMAGE)
        spans = self._by_tape(rows)
        chosen = [own.start + round(share * (_length(own) - 1)) for own in spans if _length(own)]
        hands = iter(self._square(rows[chosen]))
        return [next(hands) if _length(own) else None for own in spans]

    def times_ms(self, *, with_hand: bool) -> list[list[float]]:
        rows = self._of_kind(_IMAGE if with_hand else _BLANK)
        times_ms = self._rows["captured_ms"][rows].tolist()
        return [times_ms[own] for own in self._by_tape(rows)]

    def received_ms(self) -> list[list[int]]:
        """When each frame that has a hand arrived."""
        rows = self._of_kind(_IMAGE)
        times_ms = self._rows["received_ms"][rows].tolist()
        return [times_ms[own] for own in self._by_tape(rows)]

    def longest_delays_ms(self) -> list[float]:
        """From capture to arrival, or 0 for a recording with no frames."""
        rows = self._rows[["captured_ms", "received_ms"]][self._kept]
        delays_ms = rows["received_ms"] - rows["captured_ms"]
        return [float(delays_ms[own].max(initial=0)) for own in self._by_tape(self._kept)]

    def _where(self, wanted: NDArray[np.bool_]) -> NDArray[np.intp]:
        return self._kept[wanted[self._kept]]

    def _of_kind(self, kind: int) -> NDArray[np.intp]:
        return self._where(self._rows["kind"] == kind)

    def _by_tape(self, rows: NDArray[np.intp]) -> list[slice]:
        edges = self._owners[rows].searchsorted(np.arange(self._tapes + 1))
        return [slice(*each) for each in pairwise(edges.tolist())]

    def _square(self, rows: NDArray[np.intp]) -> Points:
        return in_square_units(self._points(rows, LANDMARK_SCALE), *self._rows["size"][rows].T)

    def _points(self, rows: NDArray[np.intp], scale: int) -> Points:
        points: Points = self._rows["landmarks"][rows] * np.float32(1 / scale)
        return points


def _length(span: slice) -> int:
    return int(span.stop - span.start)
