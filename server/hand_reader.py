"""Reads the camera frames of every room together, since a batch costs little more than one hand."""

import asyncio
from collections.abc import Callable
from functools import cache

from game_rules.hands.recogniser import Recogniser
from game_rules.protocol.frames import HandsFrame, Sighting, read_frames

LONGEST_WAIT_S = 0.005
_WAIT_FOR_EACH_FRAME_S = 0.001


class HandReader:
    """One class's frames are read at once. The busier the server, the more it lets gather."""

    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser
        self._unread: list[tuple[HandsFrame, Callable[[Sighting], None]]] = []
        self._not_before_s = 0.0
        self._timer: asyncio.Handle | None = None

    @staticmethod
    @cache
    def using(recogniser: Recogniser) -> "HandReader":
        return HandReader(recogniser)

    def read_soon(self, frame: HandsFrame, on_read: Callable[[Sighting], None]) -> None:
        if not self._unread:
            self._timer = asyncio.get_running_loop().call_at(self._not_before_s, self.read_now)
        self._unread.append((frame, on_read))

    def read_now(self) -> None:
        unread, self._unread = self._unread, []
        if not (unread and self._timer):
            return
        self._timer.cancel()
        wait_s = min(_WAIT_FOR_EACH_FRAME_S * len(unread), LONGEST_WAIT_S)
        self._not_before_s = asyncio.get_running_loop().time() + wait_s
        sightings = read_frames([frame for frame, _ in unread], self._recogniser)
        for (_, on_read), sighting in zip(unread, sightings, strict=True):
            on_read(sighting)
