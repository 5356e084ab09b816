"""The binary frames that clients stream. Coordinates are integers, so none can be NaN."""

import math
import struct
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from game_rules.hands.landmarks import Points, in_square_units
from game_rules.hands.reading import Reading
from game_rules.hands.recogniser import Recogniser
from game_rules.limits import MOST_LANES
from game_rules.refusal import Refusal

HANDS_KIND = 1
POINTER_KIND = 2
HANDS_AND_WORLD_KIND = 3
STAMPED_POINTER_KIND = 4
HANDS_IN_LANE = 3
"""A pupil's two, and one that may be better than either."""
MOST_HANDS = HANDS_IN_LANE * MOST_LANES
HAND_BYTES = 21 * 3 * 2
LANDMARK_SCALE = 8192
WORLD_SCALE = 65536
POINTER_SCALE = 0xFFFF

_HANDS_HEADER = struct.Struct("<BBHHd")
_POINTER = struct.Struct("<B?HH")
_STAMPED_POINTER = struct.Struct("<BBHHHq")


class HandsFrame(NamedTuple):
    """One camera frame. The landmarks stay as bytes until a rule needs them."""

    width: int
    height: int
    captured_ms: float
    """On the server's clock, as the client claims."""
    landmarks: bytes
    world_landmarks: bytes = b""
    lane: int = 0
    """Once the room has split a camera's frame."""

    @classmethod
    def of(
        cls, image: Points, width: int, height: int, captured_ms: float, world: Points | None = None
    ) -> HandsFrame:
        """From MediaPipe's landmarks, shaped (hands, 21, 3)."""
        in_metres = b"" if world is None else _packed(world, WORLD_SCALE)
        return cls(width, height, captured_ms, _packed(image, LANDMARK_SCALE), in_metres)

    def encode(self, captured_ms: float | None = None) -> bytes:
        """A `captured_ms` restates the frame's time on another clock."""
        at_ms = self.captured_ms if captured_ms is None else captured_ms
        count = len(self.landmarks) // HAND_BYTES
        kind = HANDS_AND_WORLD_KIND if self.world_landmarks else HANDS_KIND
        header = _HANDS_HEADER.pack(kind, count, self.width, self.height, at_ms)
        return header + self.landmarks + self.world_landmarks

    def hands(self) -> Points:
        return in_square_units(unpacked(self.landmarks, LANDMARK_SCALE), self.width, self.height)


class Stamp(NamedTuple):
    """When and in which stroke a page says that it saw its pointer."""

    round: int
    """0 in the lobby."""
    at_ms: int
    """On that round's clock."""
    stroke: int = 1
    """From 1 to 255, and different for each press, so that a lost lift joins no strokes."""


@dataclass(frozen=True, slots=True)
class Pointer:
    """A mouse or finger, at fractions of the board's width and height."""

    x: float
    y: float
    pressed: bool
    stamp: Stamp | None = None

    def encode(self) -> bytes:
        x, y = round(self.x * POINTER_SCALE), round(self.y * POINTER_SCALE)
        if not (stamp := self.stamp):
            return _POINTER.pack(POINTER_KIND, self.pressed, x, y)
        stroke = stamp.stroke if self.pressed else 0
        return _STAMPED_POINTER.pack(STAMPED_POINTER_KIND, stroke, x, y, stamp.round, stamp.at_ms)


class Sighting(NamedTuple):
    """A camera frame once the recogniser has read it."""

    captured_ms: float
    frame_height: float
    """In the hands' units, where the frame is 1 wide."""
    hands: Points
    readings: Sequence[Reading]
    lane: int = 0
    origin_ms: int = 0
    """The server's time at which the stage's clock read 0, once the room has said."""

    @property
    def stage_ms(self) -> int:
        """When it was captured, on the stage's clock."""
        return int(self.captured_ms) - self.origin_ms


def decode_frames(data: bytes, received_ms: float) -> Sequence[HandsFrame | Pointer]:
    """A message is one pointer frame, or one or more camera frames end to end."""
    if len(data) == _POINTER.size and data[0] == POINTER_KIND:
        _, pressed, x, y = _POINTER.unpack(data)
        return [Pointer(x / POINTER_SCALE, y / POINTER_SCALE, pressed)]
    if len(data) == _STAMPED_POINTER.size and data[0] == STAMPED_POINTER_KIND:
        _, stroke, x, y, round_id, at_ms = _STAMPED_POINTER.unpack(data)
        stamp = Stamp(round_id, at_ms, stroke)
        return [Pointer(x / POINTER_SCALE, y / POINTER_SCALE, stroke > 0, stamp)]
    frames, end = [], 0
    while (start := end + _HANDS_HEADER.size) <= len(data):
        kind, count, width, height, claimed_ms = _HANDS_HEADER.unpack_from(data, end)
        known = kind in (HANDS_KIND, HANDS_AND_WORLD_KIND) and count <= MOST_HANDS
        if not (known and width and height and math.isfinite(claimed_ms)):
            break
        middle = start + count * HAND_BYTES
        end = middle if kind == HANDS_KIND else middle + count * HAND_BYTES
        # Nothing is captured after it arrives, whatever the client's clock says.
        captured_ms = min(claimed_ms, received_ms)
        frames.append(HandsFrame(width, height, captured_ms, data[start:middle], data[middle:end]))
    if not frames or end != len(data):
        raise Refusal("bad_message")
    return frames


def read_frames(frames: Sequence[HandsFrame], recogniser: Recogniser) -> list[Sighting]:
    """Reads the hands of many frames in one batch, which costs little more than one."""
    counts = [len(frame.landmarks) // HAND_BYTES for frame in frames]
    heights = [frame.height / frame.width for frame in frames]
    image = unpacked(b"".join([frame.landmarks for frame in frames]), LANDMARK_SCALE)
    hands = in_square_units(image, 1, np.array(heights).repeat(counts))
    readings = recogniser.read(hands)
    return [
        Sighting(frame.captured_ms, height, hands[start:end], readings[start:end], frame.lane)
        for frame, height, (start, end) in zip(
            frames, heights, pairwise(accumulate(counts, initial=0)), strict=True
        )
    ]


def unpacked(landmarks: bytes, scale: int) -> Points:
    points: Points = np.frombuffer(landmarks, "<i2").reshape(-1, 21, 3) * np.float32(1 / scale)
    return points


def _packed(points: Points, scale: int) -> bytes:
    return bytes(np.clip(np.rint(points * scale), -0x8000, 0x7FFF).astype("<i2").tobytes())
