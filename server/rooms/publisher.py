"""Saves a room's changes and only then shows them, so that a crash loses nothing that was seen."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Callable, Sequence
from functools import partial

from game_rules.room.room import Room
from server.log.writer import Writer
from server.rooms.scheduler import WorkQueue

Deliver = Callable[[], None]

_BETWEEN_UPDATES_S = 0.025  # Thirty moves that come together make one update.
_BETWEEN_SAVE_ATTEMPTS_S = 2

log = logging.getLogger(__name__)


class Publisher:
    def __init__(
        self, code: str, room: Room, writer: Writer, on_failed_save: Callable[[], None]
    ) -> None:
        self.changed = asyncio.Event()
        self.last_saved_s = 0.0
        self._code = code
        self._room = room
        self._writer = writer
        self._on_failed_save = on_failed_save
        self._one_save_at_a_time = asyncio.Lock()
        self._undelivered: list[Deliver] = []

    @property
    def has_views_on_the_way(self) -> bool:
        return bool(self._undelivered) or self.changed.is_set()

    async def run(self, work_queue: WorkQueue, composers: Sequence[Callable[[], Deliver]]) -> None:
        """Until the lesson ends. Each composer takes its views, and returns how to send them."""
        while True:
            is_last = await work_queue.do(partial(self._compose, composers))
            await self.save()
            await work_queue.do(self._deliver)
            if is_last:
                return
            await asyncio.sleep(_BETWEEN_UPDATES_S)
            await self.changed.wait()

    async def save(self) -> None:
        """Keeps trying while the disk refuses, so that nothing is lost."""
        async with self._one_save_at_a_time:  # Or a later one could overtake one that is retrying.
            unsaved = self._room.take_unsaved()
            while unsaved:
                self.last_saved_s = time.time()
                try:
                    await self._writer.append(self._code, unsaved)
                    return
                except sqlite3.Error as error:
                    log.error("Cannot save room %s (%s); free some disk space.", self._code, error)
                self._on_failed_save()
                await asyncio.sleep(_BETWEEN_SAVE_ATTEMPTS_S)

    def _compose(self, composers: Sequence[Callable[[], Deliver]]) -> bool:
        self.changed.clear()
        is_last = self._room.lesson.closed
        self._undelivered = [compose() for compose in composers]
        return is_last

    def _deliver(self) -> None:
        deliveries, self._undelivered = self._undelivered, []
        for deliver in deliveries:
            deliver()
