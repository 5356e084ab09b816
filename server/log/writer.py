"""Saves events off the event loop. Rooms that save at the same time share one commit."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

from game_rules.lesson.events import Event
from server.log.store import Batch, Store, timestamp


class Writer:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._thread = ThreadPoolExecutor(1)  # Always the same one, whose memory is then reused.
        self._turn = asyncio.Lock()
        self._waiting: list[Batch] = []
        self._latest_commit: asyncio.Task[None] | None = None

    async def append(self, room: str, events: Sequence[Event]) -> None:
        """Returns once the events are on disk, or raises `sqlite3.Error` with none saved."""
        if not self._waiting or not self._latest_commit:
            self._latest_commit = asyncio.create_task(self._commit())
        self._waiting.append(Batch(room, timestamp(), events))
        await asyncio.shield(self._latest_commit)

    async def between_commits[Result](self, work: Callable[[Store], Result]) -> Result:
        """Lends the store to other work. Saving waits for it."""
        async with self._turn:
            return await asyncio.wrap_future(self._thread.submit(work, self._store))

    async def close(self) -> None:
        if self._latest_commit:
            await asyncio.wait([self._latest_commit])
        await asyncio.to_thread(self._thread.shutdown)

    async def _commit(self) -> None:
        async with self._turn:
            batches, self._waiting = self._waiting, []
            await asyncio.wrap_future(self._thread.submit(self._store.append, batches))
