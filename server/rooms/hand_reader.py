"""Reads the camera frames of every room together, since a batch costs little more than one hand."""

import asyncio
import logging
from collections.abc import Callable

from game_rules.hands.recogniser import Recogniser
from game_rules.protocol.frames import HandsFrame, Sighting, read_frames

_LARGEST_BATCH = 16
"""A full batch is read at once, and so in the time of the room that filled it."""
_BETWEEN_BATCHES_S = 0.004
"""A quiet server reads each frame as it comes. On a busy one, frames collect for this long."""

log = logging.getLogger(__name__)


class HandReader:
    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser
        self._unread: list[tuple[HandsFrame, Callable[[Sighting], None]]] = []
        self._has_unread = asyncio.Event()

    def add(self, frame: HandsFrame, on_read: Callable[[Sighting], None]) -> None:
        self._unread.append((frame, on_read))
        self._has_unread.set()
        if len(self._unread) >= _LARGEST_BATCH:
            self.read()

    async def run(self) -> None:
        while True:
            await self._has_unread.wait()
            try:
                self.read()
            except Exception:  # One bad batch must not end every lesson.
                log.exception("Some camera frames could not be read.")
            await asyncio.sleep(_BETWEEN_BATCHES_S)

    def read(self) -> None:
        self._has_unread.clear()
        unread, self._unread = self._unread, []
        if not unread:
            return
        sightings = read_frames([frame for frame, _ in unread], self._recogniser)
        for (_, on_read), sighting in zip(unread, sightings, strict=True):
            on_read(sighting)
