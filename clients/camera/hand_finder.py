"""A source and a tracker together, for asyncio."""

import asyncio
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

from clients.camera.source import Source, open_source
from clients.camera.tracker import Sight, Tracker


class HandFinder:
    def __init__(self, source: Source, tracker: Tracker, thread: ThreadPoolExecutor) -> None:
        self._source, self._tracker, self._thread = source, tracker, thread

    async def look(self, hands: int) -> Sight:
        """The newest picture, with up to this many hands. Asking for none costs no tracking."""
        return await asyncio.get_running_loop().run_in_executor(self._thread, self._look, hands)

    def _look(self, hands: int) -> Sight:
        picture = self._source.take()
        return self._tracker.find(picture, hands) if hands else Sight(picture)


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
