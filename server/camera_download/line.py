"""Whose turn it is, among the devices of one room.

Taking turns costs the last device nothing, and lets all the others start sooner.
"""

import math
from collections.abc import Callable
from typing import NamedTuple, Self

from game_rules.model import Model
from game_rules.room.view_builder import CameraNeed
from server.camera_download.files import CameraFiles
from server.camera_download.send_window import CHUNK_BYTES, SendWindow

_AT_ONCE = 3
"""So that the link is busy while one device gathers speed, or has a weak signal."""
_TELL_EVERY_MS = 1_000
_DRAINING_MS = 30
"""A rest before each turn, or a latecomer would take the others' queue for its link's own delay."""
_SILENT_MS = 2_000
_LONGEST_TURN_MS = 30_000


class Waiting(Model):
    ahead: int


class Download:
    def __init__(
        self,
        files: CameraFiles,
        start: int,
        send: Callable[[Model | bytes], None],
        need: Callable[[], CameraNeed],
    ) -> None:
        self.has_turn = False
        self.served_ms = 0.0
        self.need = need
        self._files = files
        self._sent = start
        self._send = send
        self._window = SendWindow()

    @property
    def can_start_camera(self) -> bool:
        return self._sent >= self._files.bytes_to_start

    @property
    def is_sent(self) -> bool:
        return self._sent >= len(self._files.data)

    @property
    def due_ms(self) -> float:
        return self._window.next_chunk_ms if self.has_turn else math.inf

    def is_answering(self, now_ms: float) -> bool:
        return now_ms - self._window.unanswered_since_ms < _SILENT_MS

    def note_answer(self, now_ms: float) -> None:
        self._window.note_answer(now_ms)

    def send_more(self, now_ms: float) -> None:
        could_start = self.can_start_camera
        while self.due_ms <= now_ms:
            chunk = self._files.data[self._sent : self._sent + CHUNK_BYTES]
            self._sent += len(chunk)
            self._window.note_sent(len(chunk), now_ms)
            self._send(chunk)
            self.has_turn = not self.is_sent and self.can_start_camera == could_start

    def tell(self, message: Model, now_ms: float) -> None:
        self._window.note_sent(0, now_ms)
        self._send(message)


class _Rank(NamedTuple):
    """The least goes first."""

    urgency: tuple[bool, bool]
    long_turns: float
    is_waiting: bool
    turns_in_game: int

    @classmethod
    def of(cls, download: Download) -> Self:
        need = download.need()
        return cls(
            (download.can_start_camera, not need.now),
            download.served_ms // _LONGEST_TURN_MS,
            not download.has_turn,
            need.turns_had,
        )


class Line:
    def __init__(self) -> None:
        self._downloads: list[Download] = []
        self._in_order: list[Download] = []
        self._served: list[Download] = []
        self._reviewed_ms = self._told_ms = self._drained_ms = 0.0

    @property
    def is_empty(self) -> bool:
        return not self._downloads

    def add(self, download: Download, now_ms: float) -> None:
        self._downloads.append(download)
        self._review(now_ms)

    def remove(self, download: Download, now_ms: float) -> None:
        self._downloads.remove(download)
        self._review(now_ms)

    def advance(self, now_ms: float) -> float:
        """Sends whatever is due, and says when to call again if nothing is heard before."""
        if now_ms >= self._told_ms + _TELL_EVERY_MS:
            self._review(now_ms)
            self._tell_places(now_ms)
        if now_ms < self._drained_ms:
            return self._drained_ms
        for each in self._served:
            each.send_more(now_ms)
        if not all(each.has_turn for each in self._served):
            self._review(now_ms)
        return min([self._told_ms + _TELL_EVERY_MS, *(each.due_ms for each in self._served)])

    def _review(self, now_ms: float) -> None:
        """Gives out the turns. Whoever needs the link more has it to themselves."""
        ranks: dict[Download, _Rank] = {}
        for each in self._downloads:
            each.served_ms += each.has_turn * (now_ms - self._reviewed_ms)
            if not each.is_sent and each.is_answering(now_ms):
                ranks[each] = _Rank.of(each)
            each.has_turn = False
        self._reviewed_ms = now_ms
        self._in_order = sorted(ranks, key=ranks.__getitem__)
        first = self._in_order[:_AT_ONCE]
        self._served = [each for each in first if ranks[each].urgency == ranks[first[0]].urgency]
        for each in self._served:
            each.has_turn = True
            if ranks[each].is_waiting:
                self._drained_ms = now_ms + _DRAINING_MS

    def _tell_places(self, now_ms: float) -> None:
        self._told_ms = now_ms
        for ahead, download in enumerate(self._in_order):
            if not download.has_turn:
                download.tell(Waiting(ahead=ahead), now_ms)
