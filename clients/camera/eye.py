"""A source and a tracker together, for asyncio."""

import asyncio
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from clients.camera.source import Source, open_source
from clients.camera.tracker import Sight, Tracker


class Eye:
    def __init__(self, source: Source, tracker: Tracker) -> None:
        self._source, self._tracker = source, tracker

    async def look(self, hands: int) -> Sight:
        """The newest picture, with up to this many hands. Asking for none costs no tracking."""
        return await asyncio.to_thread(self._look, hands)

    def _look(self, hands: int) -> Sight:
        picture = self._source.take()
        return self._tracker.find(picture, hands) if hands else Sight(picture)


@contextmanager
def open_eye(source_name: str, hand_model: Path | None, *, loop: bool) -> Iterator[Eye]:
    """Enter this outside `asyncio.run`, which waits for the last look to end."""
    with closing(Tracker(hand_model)) as tracker, open_source(source_name, loop=loop) as source:
        yield Eye(source, tracker)
