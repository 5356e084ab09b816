"""Reads the camera frames of every room together, since a batch costs little more than one hand."""

from collections.abc import Callable

from game_rules.hands.recogniser import Recogniser
from game_rules.protocol.frames import HandsFrame, Sighting, read_frames

_LARGEST_BATCH = 16
"""A full batch is read at once, and so in the time of the room that filled it."""


class HandReader:
    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser
        self._unread: list[tuple[HandsFrame, Callable[[Sighting], None]]] = []

    def add(self, frame: HandsFrame, on_read: Callable[[Sighting], None]) -> None:
        self._unread.append((frame, on_read))
        if len(self._unread) >= _LARGEST_BATCH:
            self.read()

    def read(self) -> None:
        unread, self._unread = self._unread, []
        if not unread:
            return
        sightings = read_frames([frame for frame, _ in unread], self._recogniser)
        for (_, on_read), sighting in zip(unread, sightings, strict=True):
            on_read(sighting)
