"""Where pictures come from: a webcam, a video file or a still picture.

A thread reads them as fast as they come and keeps only the newest, so that a slow tracker skips
pictures and never falls behind.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import NamedTuple

import cv2
from cv2.typing import MatLike

from clients.connection import local_ms
from game_rules.errors import UserError

_WEBCAM_SIZE = (640, 480)
_USUAL_FPS = 30
_SILENCE_S = 5
_RELEASING_S = 2
# MediaPipe shrinks every picture much further, and a phone's photo is slow to copy.
_LONGEST_SIDE = 1280


class Picture(NamedTuple):
    pixels: MatLike
    """Blue, green and red, not mirrored."""
    captured_ms: float
    """By `local_ms`."""


class FileEndedError(Exception):
    """The video has played to its end."""


class Source:
    def __init__(self, video: cv2.VideoCapture, file: Path | None, *, loop: bool) -> None:
        self._video, self._file = video, file
        self._arrived = threading.Condition()
        self._newest: Picture | None = None
        self._ended = False
        self._stopping = threading.Event()
        pictures = self._played(loop) if file else self._live()
        self._reader = threading.Thread(target=self._read, args=[pictures], daemon=True)
        self._reader.start()

    def take(self) -> Picture:
        """The newest picture. Waits if that one has been taken already."""
        with self._arrived:
            self._arrived.wait_for(lambda: self._newest or self._ended, _SILENCE_S)
            picture, self._newest = self._newest, None
        if picture:
            return picture
        if self._file:
            raise FileEndedError
        raise UserError("The camera stopped; plug it back in, and run the same command again.")

    def close(self) -> None:
        self._stopping.set()
        self._reader.join(_RELEASING_S)  # A driver can hang, and then exiting frees the camera.

    def _read(self, pictures: Iterator[Picture]) -> None:
        try:
            for picture in pictures:
                with self._arrived:
                    self._newest = picture
                    self._arrived.notify()
                if self._stopping.is_set():
                    break
        finally:
            self._video.release()
            with self._arrived:
                self._ended = True
                self._arrived.notify()

    def _live(self) -> Iterator[Picture]:
        while self._video.grab():
            captured_ms = local_ms()  # Before decoding, which takes milliseconds.
            decoded, pixels = self._video.retrieve()
            if not decoded:
                return
            yield Picture(_shrunk(pixels), captured_ms)

    def _played(self, loop: bool) -> Iterator[Picture]:
        began_ms = local_ms()
        for at_ms, pixels in self._timeline(loop):
            self._stopping.wait((began_ms + at_ms - local_ms()) / 1000)
            yield Picture(pixels, min(began_ms + at_ms, local_ms()))

    def _timeline(self, loop: bool) -> Iterator[tuple[float, MatLike]]:
        """Each picture with its time. A file of one picture shows it for ever."""
        start_ms, frame_ms = 0.0, 1000 / _USUAL_FPS
        while True:
            frames, at_ms = 0, start_ms
            while (frame := self._video.read())[0]:
                at_ms = start_ms + self._video.get(cv2.CAP_PROP_POS_MSEC)
                frames, pixels = frames + 1, _shrunk(frame[1])
                yield at_ms, pixels
            if frames == 1:
                yield from ((at_ms + number * frame_ms, pixels) for number in count(1))
            # Not every format can seek, but each can be opened again.
            if not (loop and frames and self._video.open(str(self._file))):
                return
            start_ms = at_ms + frame_ms


@contextmanager
def open_source(name: str, *, loop: bool) -> Iterator[Source]:
    """`name` is a webcam's number, or the path of a video or a picture."""
    if name.isdecimal() and len(name) <= 2:
        source = Source(_webcam(int(name)), None, loop=False)
    else:
        source = Source(_file(Path(name)), Path(name).resolve(), loop=loop)
    try:
        yield source
    finally:
        source.close()


def _webcam(number: int) -> cv2.VideoCapture:
    video = cv2.VideoCapture(number)
    video.set(cv2.CAP_PROP_FRAME_WIDTH, _WEBCAM_SIZE[0])
    video.set(cv2.CAP_PROP_FRAME_HEIGHT, _WEBCAM_SIZE[1])
    if not video.grab():
        video.release()
        raise UserError(
            f"Camera {number} is missing, busy or not allowed; plug it in, close other programs "
            "that use it, or choose another with --source."
        )
    return video


def _file(path: Path) -> cv2.VideoCapture:
    if not path.is_file():
        raise UserError(f"There is no file {path}; give --source a file or a camera's number.")
    name = str(path.resolve())  # FFmpeg would take the start of `take:2.mp4` for a protocol.
    if not cv2.VideoCapture(name).grab():
        raise UserError(f"{path} is not a video or a picture; try an MP4, JPEG or PNG file.")
    return cv2.VideoCapture(name)


def _shrunk(pixels: MatLike) -> MatLike:
    scale = _LONGEST_SIDE / max(pixels.shape)
    return cv2.resize(pixels, None, fx=scale, fy=scale) if scale < 1 else pixels
