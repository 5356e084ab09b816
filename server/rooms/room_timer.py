"""One room's time: it never runs backwards, and deadlines are met before any later input."""

import asyncio
from collections.abc import Callable
from functools import partial

from game_rules.protocol.messages import Resync
from game_rules.room.room import Room
from server import limits
from server.rooms.audience import Audience
from server.rooms.scheduler import WorkQueue
from server.sockets.transport import pack


class RoomTimer:
    def __init__(
        self,
        room: Room,
        work_queue: WorkQueue,
        audience: Audience,
        on_change: Callable[[], None],
        on_deadline: Callable[[], None],
    ) -> None:
        self._room = room
        self._work_queue = work_queue
        self._clock = work_queue.clock
        self._audience = audience
        self._on_change = on_change
        self._on_deadline = on_deadline
        self._now_ms = 0
        """The time of the latest input, which no later one may precede."""
        self._due_ms: int | None = None
        self._alarm: asyncio.TimerHandle | None = None

    def catch_up(self) -> int:
        """Returns the time for an input. Sockets can be read ahead of timers that are overdue."""
        clock_ms, queue_ms = self._clock.read(), int(self._work_queue.now_ms())
        if clock_ms - queue_ms > limits.STALL_MS and self._room.playing:
            self.interrupt(queue_ms)  # The class has been shown nothing new for too long.
        now_ms = self._now_ms = max(self._now_ms, queue_ms)
        if self._due_ms is not None and self._due_ms <= now_ms:
            if self._room.advance(now_ms):
                self._on_change()
            self._on_deadline()
            self.follow_deadline()
        return now_ms

    def follow_deadline(self) -> None:
        if (due_ms := self._room.deadline) != self._due_ms:
            self._due_ms = due_ms
            self._set_alarm()

    def give_back_time(self, last_awake_ms: int) -> None:
        if self._room.playing:
            paused_ms, self._now_ms = (
                self._reached_by(last_awake_ms),
                int(self._clock.read()),
            )
            self._room.give_back_time(paused_ms, self._now_ms)
            self._on_change()

    def interrupt(self, last_awake_ms: int) -> None:
        self._room.interrupt(self._reached_by(last_awake_ms))
        self._audience.broadcast(pack(Resync()))
        self._on_change()

    def _reached_by(self, last_awake_ms: int) -> int:
        """How far the room had got when time was lost."""
        self._now_ms = max(self._now_ms, min(last_awake_ms, int(self._work_queue.now_ms())))
        return self._now_ms

    def _set_alarm(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        if self._due_ms is not None:
            # uvloop would take a shorter wait for none, and spin.
            wait_s = max(self._due_ms - self._clock.read(), 1) / 1000
            self._alarm = asyncio.get_running_loop().call_later(wait_s, self._on_alarm)

    def _on_alarm(self) -> None:
        """The deadline waits behind all that came in time."""
        self._work_queue.add(partial(self._meet_deadline, self._due_ms))

    def _meet_deadline(self, due_ms: int | None) -> None:
        self.catch_up()
        if self._due_ms == due_ms:  # Timers can fire early.
            self._set_alarm()
