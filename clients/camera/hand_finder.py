"""A source and a tracker together, for asyncio."""

import asyncio
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

from clients.camera.source import Source, open_source
from clients.camera.tracker import Sight, Tracker
from game_rules.protocol.camera_order import CameraOrder
from game_rules.protocol.hands_chosen import HandsChosen


class HandFinder:
    def __init__(self, source: Source, tracker: Tracker, thread: ThreadPoolExecutor) -> None:
        self._source, self._tracker, self._thread = source, tracker, thread

    async def look(self, order: CameraOrder | None, cue: HandsChosen | None) -> Sight:
        """The newest picture, with its hands. With no order, none are tracked."""
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._thread, self._look, order, cue)

    def _look(self, order: CameraOrder | None, cue: HandsChosen | None) -> Sight:
        picture = self._source.take()
        return self._tracker.track(picture, order, cue) if order else Sight(picture)


@contextmanager
def open_hand_finder(
    source_name: str, hand_model: Path | None, *, loop: bool
) -> Iterator[HandFinder]:
    with (
        closing(Tracker(hand_model)) as tracker,
        open_source(source_name, loop=loop) as source,
        ThreadPoolExecutor(1) as thread,  # Its last look ends before the others close.
    ):
        yield HandFinder(source, tracker, thread)
