"""Drives one room: apply, save, then tell."""

import asyncio
import logging
import sqlite3
import time

from game_rules.model import SeatId
from game_rules.protocol import messages
from game_rules.protocol.frames import HandsFrame, Pointer, read_frames
from game_rules.refusal import Refusal
from game_rules.room import events
from game_rules.room.class_list import ClassList
from game_rules.room.commands import Command
from game_rules.room.door import Door
from game_rules.room.room import Room
from server.audience import Audience, Client
from server.boards.room_boards import RoomBoards
from server.boards.switchboard import Switchboard
from server.clock import Clock
from server.evidence.writer import Writer
from server.network import Network
from server.transport import pack

_BETWEEN_UPDATES_S = 0.025  # Thirty guesses in one breath become one update.
_BETWEEN_SAVE_ATTEMPTS_S = 2

log = logging.getLogger(__name__)


class RoomRunner:
    def __init__(
        self,
        code: str,
        room: Room,
        clock: Clock,
        writer: Writer,
        network: Network,
        switchboard: Switchboard,
    ) -> None:
        self.code = code
        self.audience = Audience(code, room, network)
        self.boards = RoomBoards(
            room, switchboard, self._catch_up, self._note_change, self.audience.flush_feeds
        )
        self.last_event_s = time.time()
        self._room = room
        self._clock = clock
        self._writer = writer
        self._changed = asyncio.Event()
        self._timer: asyncio.TimerHandle | None = None
        self._timer_due: int | None = None
        self._unread: list[tuple[Client, HandsFrame]] = []

    @property
    def closed(self) -> bool:
        return self._room.lesson.closed

    @property
    def in_use(self) -> bool:
        return bool(self._room.show.connected)

    async def run(self) -> None:
        """Publishes changes until the lesson ends."""
        while True:
            last, deliveries = self.closed, [self.audience.compose(), self.boards.compose()]
            await self.save()
            for deliver in deliveries:
                deliver()
            if last:
                return
            await asyncio.sleep(_BETWEEN_UPDATES_S)
            await self._changed.wait()
            self._changed.clear()

    async def save(self) -> None:
        """Holds play and keeps trying while the disk refuses, so that nothing is lost."""
        if not (unsaved := self._room.journal.take_unsaved()):
            return
        self.last_event_s = time.time()
        while True:
            try:
                await self._writer.append(self.code, unsaved)
                return
            except sqlite3.Error as error:
                log.error("Cannot save room %s (%s); free some disk space.", self.code, error)
            self._room.show.hold("cannot_save", self._catch_up())
            self._note_change()
            self.audience.broadcast(pack(messages.Refused(code="cannot_save")))
            await asyncio.sleep(_BETWEEN_SAVE_ATTEMPTS_S)

    def door(self) -> Door:
        self._catch_up()
        return self._room.door

    def attach(self, client: Client) -> None:
        now = self._catch_up()
        self.audience.add(client)
        if client.seat:
            self._room.show.connect(client.seat, now)
        self._note_change()

    def detach(self, client: Client) -> None:
        if client in self.audience:
            self.audience.remove(client)
            if client.seat:
                self._room.show.drop(client.seat, self._catch_up())
            self._note_change()

    def command(self, client: Client, command: Command) -> None:
        self._read_hands()  # Frames that came before an undo must be inked before it.
        now = self._catch_up()
        self._room.handle(self.audience.viewer(client), command, now)
        self._note_change()

    def pair(
        self, client: Client, board: str | None, whom: SeatId | str | None, *, retrain: bool = False
    ) -> None:
        self._room.pair(self.audience.viewer(client), board, whom, self._catch_up())
        self.boards.follow_roster(retrain=retrain)
        self._note_change()

    def stream(self, client: Client, frame: HandsFrame | Pointer) -> None:
        if client.role == "screen":
            raise Refusal("not_allowed")
        now, viewer = self._catch_up(), self.audience.viewer(client)
        if isinstance(frame, Pointer):
            self._room.point(viewer, frame, now)
            self.audience.flush_feeds()
        elif not self._room.keep(viewer, frame, now):
            if not self._unread:
                asyncio.get_running_loop().call_soon(self._read_hands)
            self._unread.append((client, frame))

    def choose_class(self, class_list: ClassList | None) -> None:
        self._catch_up()
        self._room.desk.choose_class(class_list)
        self._note_change()

    def interrupt(self, last_awake: int) -> None:
        self._room.show.interrupt(last_awake)
        self.audience.broadcast(pack(messages.Resync()))
        self._note_change()

    def close_as_idle(self) -> None:
        self._room.show.close(events.RoomClosed(reason="idle"), self._catch_up())
        self._note_change()

    def _read_hands(self) -> None:
        """Reads every frame that arrived in this pass of the event loop, in one batch."""
        if not self._unread:
            return
        unread, self._unread = self._unread, []
        sightings = read_frames([frame for _, frame in unread], self._room.library.recogniser)
        now = self._catch_up()
        for (client, _), sighting in zip(unread, sightings, strict=True):
            try:
                if self._room.sense(self.audience.viewer(client), sighting, now):
                    self._note_change()
            except Refusal as refusal:
                client.socket.send(pack(messages.Refused.of(refusal)))
        self.audience.flush_feeds()

    def _catch_up(self) -> int:
        """Applies due deadlines before any input, since sockets can be read ahead of timers."""
        now = int(self._clock.read())
        if self._room.show.advance(now):
            self._note_change()
        return now

    def _note_change(self) -> None:
        self._changed.set()
        self.audience.flush_feeds()
        self._arm_timer()

    def _arm_timer(self) -> None:
        due = self._room.show.deadline
        if due == self._timer_due:
            return
        if self._timer:
            self._timer.cancel()
        self._timer_due = due
        if due is not None:
            wait_s = (due - self._clock.read()) / 1000
            self._timer = asyncio.get_running_loop().call_later(wait_s, self._on_timer)

    def _on_timer(self) -> None:
        self._timer_due = None
        self._catch_up()
        self._arm_timer()  # Timers can fire early.
