"""A download's socket. clients/web/src/camera/download.worker.ts is its other end.

The device says what it has, and is told what there is. Then it is sent chunks, or its place in the
line, and answers each message with an empty one.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from pydantic import Field, ValidationError

from game_rules.model import Model
from game_rules.protocol.messages import Resume
from game_rules.refusal import Refusal
from game_rules.room.view_builder import CameraNeed
from server.access import Access
from server.camera_download.files import CameraFiles
from server.camera_download.line import Download, Line
from server.rooms.clock import Clock
from server.sockets.transport import Listener, Socket, pack


class _Asking(Model):
    version: str
    bytes: int = Field(ge=0)
    room: str = ""
    token: str = ""


class _Contents(Model):
    version: str
    sizes: list[int]


class CameraDownloads:
    """A line for each room, whose pupils share an access point, and one for everybody else."""

    def __init__(self, access: Access, clock: Clock, folder: Path, own_model: bytes | None) -> None:
        self._access = access
        self._clock = clock
        self._files = cache(partial(CameraFiles.read, folder, own_model))
        self._lines: dict[str, Line] = {}
        self._timers: dict[str, asyncio.TimerHandle] = {}
        if own_model:
            self._files()  # Packing it would hold up a game.

    def accept(self, socket: Socket) -> Listener:
        return _Session(self, socket)

    def join(self, socket: Socket, asking: _Asking) -> tuple[str, Download]:
        files, room = self._files(), ""
        need: Callable[[], CameraNeed] = CameraNeed
        with suppress(Refusal):  # Silently, so that room codes cannot be found this way.
            entry = self._access.greet(Resume(token=asking.token), asking.room, socket.peer)
            room, need = asking.room, partial(entry.runner.audience.camera_need, entry.seat)
        start = asking.bytes if asking.version == files.version else 0
        download = Download(files, start, lambda message: socket.send(pack(message)), need)
        download.tell(_Contents(version=files.version, sizes=files.sizes), self._clock.read())
        self._lines.setdefault(room, Line()).add(download, self._clock.read())
        self._advance(room)
        return room, download

    def note_answer(self, room: str, download: Download, now_ms: float) -> None:
        download.note_answer(now_ms)
        self._advance(room)

    def leave(self, room: str, download: Download) -> None:
        self._lines[room].remove(download, self._clock.read())
        self._advance(room)

    def _advance(self, room: str) -> None:
        if timer := self._timers.pop(room, None):
            timer.cancel()
        if self._lines[room].is_empty:
            del self._lines[room]
            return
        now_ms = self._clock.read()
        wait_ms = max(self._lines[room].advance(now_ms) - now_ms, 1)  # uvloop spins on less.
        loop = asyncio.get_running_loop()
        self._timers[room] = loop.call_later(wait_ms / 1000, self._advance, room)


class _Session:
    def __init__(self, downloads: CameraDownloads, socket: Socket) -> None:
        self._downloads = downloads
        self._socket = socket
        self._place: tuple[str, Download] | None = None

    def on_message(self, data: bytes, *, binary: bool) -> None:
        self._socket.stay_as_visitor()
        if self._place:
            self._downloads.note_answer(*self._place, self._socket.work_queue.now_ms())
            return
        try:
            asking = _Asking.model_validate_json(data)
        except ValidationError:
            self._socket.close()
        else:
            self._place = self._downloads.join(self._socket, asking)

    def on_close(self) -> None:
        if self._place:
            self._downloads.leave(*self._place)
