"""A room's heartbeat. By it a page tells a stall from a quiet moment, and the room does too."""

import asyncio
from collections.abc import Callable

from game_rules.protocol import PULSE_EVERY_MS
from game_rules.protocol.messages import Pulse
from game_rules.room.room import Room
from server.rooms.audience import Audience
from server.rooms.scheduler import WorkQueue
from server.sockets.transport import pack

_UNASKED = pack(Pulse())


class RoomPulse:
    def __init__(
        self,
        room: Room,
        work_queue: WorkQueue,
        audience: Audience,
        catch_up: Callable[[], int],
        on_change: Callable[[], None],
    ) -> None:
        self._room = room
        self._work_queue = work_queue
        self._audience = audience
        self._catch_up = catch_up
        self._on_change = on_change
        self._beating = False

    def start(self) -> None:
        """It stops by itself once no page is left."""
        if not self._beating:
            self._beating = True
            self._beat_later()

    def send_question(self) -> None:
        """If the room has one for its pages."""
        if (asked_ms := self._room.link_watch.take_question()) is not None:
            self._send(asked_ms)

    def _beat_later(self) -> None:
        loop = asyncio.get_running_loop()
        loop.call_later(PULSE_EVERY_MS / 1000, self._work_queue.add, self._beat)

    def _beat(self) -> None:
        self._beating = any(client.receipt for client in self._audience)
        if self._beating:
            self._beat_later()
        changed = self._room.link_watch.beat(self._catch_up())
        self._send(self._room.link_watch.take_question())
        if changed:
            self._on_change()

    def _send(self, asked_ms: int | None) -> None:
        for_pupils = _UNASKED if asked_ms is None else pack(Pulse(asked_ms=asked_ms))
        for client in self._audience:
            if client.receipt:
                client.socket.send(for_pupils if client.seat else _UNASKED)
