"""Reads a clip a frame at a time, upright and with square pixels, as a player shows it."""

import struct
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import av
import cv2
from av.container import InputContainer
from av.video.reformatter import ColorPrimaries, ColorTrc, Interpolation, VideoReformatter
from cv2.typing import MatLike

from game_rules.errors import UserError
from lab.video.geometry import Size

# FFmpeg's quick conversions round down, which leaves a picture darker and greener.
EXACT = Interpolation.BILINEAR | Interpolation.ACCURATE_RND | Interpolation.FULL_CHR_H_INT
_USUAL_RATE = 30
_HDR = (ColorTrc.SMPTE2084, ColorTrc.ARIB_STD_B67)


class _Turn(NamedTuple):
    """A phone stores its pictures as the sensor lay, with a matrix that stands them up."""

    transposed: bool = False
    mirrored: bool = False
    upside_down: bool = False

    @classmethod
    def of(cls, frame: av.VideoFrame) -> _Turn:
        if (matrix := frame.side_data.get("DISPLAYMATRIX")) is None:
            return cls()
        a, b, _, c, d = struct.unpack_from("5i", bytes(matrix))
        return cls(True, c < 0, b < 0) if abs(b) > abs(a) else cls(False, a < 0, d < 0)

    def apply(self, picture: MatLike) -> MatLike:
        picture = cv2.transpose(picture) if self.transposed else picture
        picture = cv2.flip(picture, 1) if self.mirrored else picture
        return cv2.flip(picture, 0) if self.upside_down else picture


class Clip:
    """Frames are numbered from 0 in the order shown. Only their times are kept in memory."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with self.opened() as container:
            stream = self._video(container)
            first = next(container.decode(stream), None)
            stretch = float(stream.sample_aspect_ratio or 1)
            self.rate = _fraction(stream.guessed_rate or stream.average_rate or _USUAL_RATE)
        if first is None:
            raise self._no_video()
        self.colour_space = first.colorspace
        self._converter = VideoReformatter()  # Kept, since its tables for HDR are slow to make.
        self._turn = _Turn.of(first)
        self._stored = Size(round(first.width * stretch), first.height)
        self.size = Size(*reversed(self._stored)) if self._turn.transposed else self._stored
        self._read_times()

    def __len__(self) -> int:
        return len(self.ticks)

    def frames(self, span: range | None = None) -> Iterator[tuple[int, MatLike]]:
        """Each frame's number, and its picture in blue, green and red."""
        span = span or range(len(self))
        for number, frame in self._decoded_from(span.start):
            if number >= span.stop:
                return
            if number >= span.start:
                yield number, self._shown(frame)

    def picture(self, number: int) -> MatLike:
        for _, picture in self.frames(range(number, len(self))):
            return picture
        raise self._damaged()

    @contextmanager
    def opened(self) -> Iterator[InputContainer]:
        try:
            # With "file:", FFmpeg takes no name, and no entry of a playlist, for a web address.
            with av.open(f"file:{self.path}") as container:
                yield container
        except av.FFmpegError:
            raise self._damaged() from None

    def _read_times(self) -> None:
        """From the packets, which need no decoding."""
        with self.opened() as container:
            stream = self._video(container)
            length = self.path.stat().st_size
            if any(entry.pos + entry.size > length for entry in stream.index_entries):
                raise self._damaged()  # It was cut short.
            time_base, stamps, last_duration = _fraction(stream.time_base), [], 0
            for packet in container.demux(stream):
                if packet.is_corrupt:
                    raise self._damaged()
                if packet.size and not packet.is_discard:
                    stamps.append(packet.pts)
                    last_duration = packet.duration or 0
            # AVI numbers its packets in the order of decoding, and a bare stream not at all.
            self._stamps = sorted({stamp for stamp in stamps if stamp is not None})
            self._can_seek = len(self._stamps) == len(stamps) and container.format.name != "avi"
        if len(stamps) < 2:
            raise self._no_video()
        if len(self._stamps) < len(stamps):
            time_base, self._stamps, last_duration = 1 / self.rate, list(range(len(stamps))), 1
        self.time_base = time_base
        self.start_s = self._stamps[0] * time_base
        self.ticks = [stamp - self._stamps[0] for stamp in self._stamps]
        self.end_tick = self.ticks[-1] + (last_duration or self.ticks[-1] - self.ticks[-2])
        self.times_s = [tick * time_base.numerator / time_base.denominator for tick in self.ticks]

    def _decoded_from(self, start: int) -> Iterator[tuple[int, av.VideoFrame]]:
        """Begins at that frame or before it."""
        with self.opened() as container:
            stream = self._video(container)
            stream.codec_context.thread_type = "AUTO"
            if not self._can_seek:
                yield from zip(range(len(self)), container.decode(stream), strict=False)
                return
            if start:
                container.seek(self._stamps[start], stream=stream)
            frames = ((bisect_left(self._stamps, f.pts or 0), f) for f in container.decode(stream))
            first = next(frames, None)
            if first and (first[0] <= start or not start):
                yield from chain([first], frames)
                return
        if not start:
            raise self._damaged()
        yield from self._decoded_from(start // 2)  # A file with no index can overshoot.

    def _shown(self, frame: av.VideoFrame) -> MatLike:
        hdr = frame.color_trc in _HDR
        converted = self._converter.reformat(
            frame,
            *self._stored,
            "bgr24",
            interpolation=None if hdr else EXACT,  # With tone mapping, EXACT leaves stripes.
            dst_color_trc=ColorTrc.BT709 if hdr else None,
            dst_color_primaries=ColorPrimaries.BT709 if hdr else None,
        )
        # A copy, since the decoder may build its next frame on this one's pixels.
        return self._turn.apply(converted.to_ndarray().copy())

    def _video(self, container: InputContainer) -> av.VideoStream:
        stream = container.streams.best("video")
        # FFmpeg would play a text file as a terminal's output.
        if not isinstance(stream, av.VideoStream) or container.format.name == "tty":
            raise self._no_video()
        return stream

    def _no_video(self) -> UserError:
        return UserError(f"{self.path} has no moving pictures; choose a video, such as an MP4.")

    def _damaged(self) -> UserError:
        return UserError(
            f"Cannot read {self.path}: it is not a video, or it is damaged; "
            "copy it again, or save it as MP4."
        )


def _fraction(ratio: av.AVRational | int) -> Fraction:
    return Fraction(ratio.numerator, ratio.denominator)
