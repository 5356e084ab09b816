"""Writes H.264 and AAC in MP4, which every browser plays."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from fractions import Fraction
from heapq import merge
from pathlib import Path
from typing import Any, NamedTuple

import av
import cv2
from av.container import InputContainer, OutputContainer
from av.video.reformatter import ColorPrimaries, ColorRange, Colorspace, ColorTrc, VideoReformatter
from cv2.typing import MatLike

from game_rules.errors import UserError
from lab.files import check_output, replacing, spare_unless
from lab.video.clip import EXACT, Clip
from lab.video.geometry import Size

# Without B-frames, packets stay in order, and so uneven frame times survive exactly.
_X264 = {"preset": "veryfast", "crf": "20", "bf": "0"}
_BT709 = 1
_BT601_OR_UNSTATED = (2, 5, 6)
_SOUND_HZ = 48_000
_SOUND_GAP_S = 0.05

# A film's comment says what made it, so that it can be told from somebody's own footage.
ROUND_FILM = "Made by handplay video round"
TRAILS_FILM = "Made by handplay video trails"


class Shot(NamedTuple):
    picture: MatLike
    start_tick: int
    end_tick: int


def check_film_output(path: Path, comment: str, *inputs: Path | None) -> None:
    check_output(path, ".mp4", *inputs)
    spare_unless(lambda: _comment_of(path) == comment, path)


def _comment_of(path: Path) -> str | None:
    try:
        with av.open(f"file:{path}", format="mp4") as film:
            return film.metadata.get("comment")
    except av.FFmpegError:
        return None


def write_steady(path: Path, pictures: Iterable[MatLike], size: Size, fps: int) -> None:
    shots = (Shot(picture, tick, tick + 1) for tick, picture in enumerate(pictures))
    _write(path, shots, size, Fraction(fps), Fraction(1, fps))


def write_over(path: Path, clip: Clip, frames: Iterable[tuple[int, MatLike]]) -> None:
    """New pictures for a clip's frames, with its timing and its sound."""
    ticks = [*clip.ticks, clip.end_tick]
    shots = (Shot(picture, ticks[number], ticks[number + 1]) for number, picture in frames)
    _write(path, shots, clip.size, clip.rate, clip.time_base, clip)


def _write(
    path: Path,
    shots: Iterable[Shot],
    size: Size,
    rate: Fraction,
    time_base: Fraction,
    original: Clip | None = None,
) -> None:
    with ExitStack() as stack:
        source = stack.enter_context(original.opened()) if original else None
        draft = stack.enter_context(replacing(path))
        # With its index at the front, a film plays before it has all arrived.
        film = stack.enter_context(av.open(f"file:{draft}", "w", "mp4", {"movflags": "faststart"}))
        film.metadata["comment"] = TRAILS_FILM if original else ROUND_FILM
        stream = film.add_stream("libx264", rate, _X264, time_base=time_base)
        _set_picture(stream.codec_context, size, original.colour_space if original else _BT709)
        sound = _sound(source, film, original) if source and original else ()
        for packet in merge(_encoded(shots, stream, time_base), sound, key=_time_s):
            film.mux(packet)


def _set_picture(encoder: av.VideoCodecContext, size: Size, colour_space: int) -> None:
    # Browsers need 4:2:0 colour, and that needs even sides.
    encoder.pix_fmt = "yuv420p"
    encoder.width, encoder.height = (side + side % 2 for side in size)
    encoder.thread_type = "AUTO"
    encoder.color_range = ColorRange.MPEG
    # Players guess an unstated colour space. Left unstated, it is guessed as the source's was.
    encoder.colorspace = colour_space if colour_space in _BT601_OR_UNSTATED else _BT709
    if encoder.colorspace == _BT709:
        encoder.color_primaries, encoder.color_trc = ColorPrimaries.BT709, ColorTrc.BT709


def _encoded(
    shots: Iterable[Shot], stream: av.VideoStream, time_base: Fraction
) -> Iterator[av.Packet[Any]]:
    converter = VideoReformatter()
    space = Colorspace.ITU709 if stream.codec_context.colorspace == _BT709 else Colorspace.ITU601
    durations: dict[int | None, int] = {}

    def encode(frame: av.VideoFrame | None) -> Iterator[av.Packet[Any]]:
        for packet in stream.encode(frame):
            packet.duration = durations.pop(packet.pts)
            yield packet

    for picture, start_tick, end_tick in shots:
        height, width = picture.shape[:2]
        even = cv2.copyMakeBorder(picture, 0, height % 2, 0, width % 2, cv2.BORDER_REPLICATE)
        frame = converter.reformat(
            av.VideoFrame.from_numpy_buffer(even.view("uint8"), "bgr24"),
            format="yuv420p",
            interpolation=EXACT,
            dst_colorspace=space,
            dst_color_range=ColorRange.MPEG,
        )
        frame.pts, frame.time_base = start_tick, time_base
        durations[start_tick] = end_tick - start_tick
        yield from encode(frame)
    yield from encode(None)


def _sound(source: InputContainer, film: OutputContainer, clip: Clip) -> Iterable[av.Packet[Any]]:
    """AAC is copied as it is, and anything else becomes AAC."""
    if not source.streams.audio:
        return ()
    heard = source.streams.best("audio")
    if not isinstance(heard, av.AudioStream) or not heard.codec_context:
        raise UserError(f"Cannot read the sound of {clip.path}; save the clip as MP4 first.")
    packets = _shifted(source.demux(heard), round(clip.start_s / heard.time_base))
    if heard.codec_context.name == "aac":
        return _copied(packets, film.add_stream_from_template(heard))
    layout = "mono" if heard.codec_context.channels == 1 else "stereo"
    return _transcoded(packets, heard, film.add_stream("aac", _SOUND_HZ, layout=layout))


def _shifted(packets: Iterable[av.Packet[Any]], ticks: int) -> Iterator[av.Packet[Any]]:
    for packet in packets:
        if packet.pts is not None:
            packet.pts = packet.dts = packet.pts - ticks
        yield packet


def _copied(packets: Iterable[av.Packet[Any]], stream: av.AudioStream) -> Iterator[av.Packet[Any]]:
    for packet in packets:
        if packet.size:
            packet.stream = stream
            yield packet


def _transcoded(
    packets: Iterable[av.Packet[Any]], heard: av.AudioStream, stream: av.AudioStream
) -> Iterator[av.Packet[Any]]:
    # Samples are counted, since a file's own times can be too coarse. Only real gaps are kept.
    due: int | None = None
    for packet in packets:
        for frame in heard.decode(packet):
            stamped = round((frame.pts or 0) * float(heard.time_base) * frame.sample_rate)
            if due is None or stamped - due > _SOUND_GAP_S * frame.sample_rate:
                due = stamped
            frame.pts, frame.time_base = due, Fraction(1, frame.sample_rate)
            due += frame.samples
            yield from stream.encode(frame)
    yield from stream.encode(None)


def _time_s(packet: av.Packet[Any]) -> float:
    return (packet.dts or 0) * float(packet.time_base)
