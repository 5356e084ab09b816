"""Drives one room: apply, save, then tell."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

from game_rules.game import TEACHER
from game_rules.lesson import events
from game_rules.lesson.class_list import ClassList
from game_rules.model import SeatId
from game_rules.protocol import messages
from game_rules.protocol.commands import Command, CorrectingCommand, Meaning
from game_rules.protocol.frames import HandsFrame, Pointer, Sighting
from game_rules.refusal import Refusal
from game_rules.room.admission import Ticket
from game_rules.room.room import Room
from server import limits
from server.log.writer import Writer
from server.microbit.room_microbits import RoomMicrobits
from server.microbit.router import MicrobitRouter
from server.network.addresses import Network
from server.network.throttle import BucketsByAddress
from server.rooms.audience import Audience, Client
from server.rooms.hand_reader import HandReader
from server.rooms.scheduler import Lane
from server.sockets.transport import pack

_BETWEEN_UPDATES_S = 0.025  # Thirty guesses in one breath become one update.
_BETWEEN_SAVE_ATTEMPTS_S = 2

log = logging.getLogger(__name__)


class RoomRunner:
    def __init__(
        self,
        code: str,
        room: Room,
        lane: Lane,
        writer: Writer,
        network: Network,
        router: MicrobitRouter,
        reader: HandReader,
    ) -> None:
        self.code = code
        self.lane = lane
        self.audience = Audience(code, room, network)
        self.boards = RoomMicrobits(
            room, router, self._catch_up, self._note_change, self.audience.flush_feeds
        )
        self.last_used_s = time.time()
        self._room = room
        self._clock = lane.clock
        self._now = 0
        """The time of the latest input, which no later one may precede."""
        self._writer = writer
        self._changed = asyncio.Event()
        self._timer: asyncio.TimerHandle | None = None
        self._due: int | None = None
        self._reader = reader
        self._one_save_at_a_time = asyncio.Lock()
        self._saving = False
        self._flushing = False
        self._drops = BucketsByAddress(limits.DROPS_FROM_SEAT)
        self._late_drops: dict[SeatId, asyncio.TimerHandle] = {}

    @property
    def closed(self) -> bool:
        return self._room.lesson.closed

    @property
    def in_use(self) -> bool:
        return self._room.anyone_connected or any(self.audience)

    @property
    def playing(self) -> bool:
        return self._room.playing

    async def run(self) -> None:
        """Publishes changes until the lesson ends."""
        while True:
            last, deliveries = await self.lane.do(self._compose)
            await self.save()
            await self.lane.do(partial(self._deliver, deliveries))
            if last:
                return
            await asyncio.sleep(_BETWEEN_UPDATES_S)
            await self._changed.wait()

    async def save(self) -> None:
        """Holds play and keeps trying while the disk refuses, so that nothing is lost."""
        async with self._one_save_at_a_time:  # Or a later one could overtake one that is retrying.
            if unsaved := self._room.take_unsaved():
                await self._append(unsaved)

    async def _append(self, unsaved: Sequence[events.Event]) -> None:
        self.last_used_s = time.time()
        while True:
            try:
                await self._writer.append(self.code, unsaved)
                return
            except sqlite3.Error as error:
                log.error("Cannot save room %s (%s); free some disk space.", self.code, error)
            self._room.wait_for_disk(self._catch_up())
            self._note_change()
            self.audience.broadcast(pack(messages.Refused(code="cannot_save")))
            await asyncio.sleep(_BETWEEN_SAVE_ATTEMPTS_S)

    def admit(self, greeting: messages.Join | messages.Resume | messages.ComeBack) -> Ticket:
        self._catch_up()
        return self._room.admit(greeting)

    def free_names(self) -> list[str]:
        return self._room.free_names()

    def attach(self, client: Client) -> None:
        now = self._catch_up()
        self.audience.add(client)
        if client.seat:
            if late_drop := self._late_drops.pop(client.seat, None):
                late_drop.cancel()
            self._room.connect(client.seat, now)
        self._note_change()

    def detach(self, client: Client) -> None:
        if client not in self.audience:
            return
        self.audience.remove(client)
        self.last_used_s = time.time()
        if (seat := client.seat) and self._drops[seat].take(self._clock.read()):
            self._drop(seat)
        elif seat:  # Each drop is logged, so one who keeps reconnecting counts as here meanwhile.
            loop = asyncio.get_running_loop()
            self._late_drops[seat] = loop.call_later(limits.RECONNECTING_S, self._drop, seat)
        self._note_change()

    def command(self, client: Client, command: Command) -> None:
        if client.unread_frames:
            self._reader.read()  # Frames that came before an undo must be inked before it.
        now, delay_ms = self._catch_up(), client.socket.link_delay.ms
        shows = self._room.handle(self.audience.viewer(client), command, now, delay_ms)
        # News cannot go ahead of a view that is on its way, which would wipe it out.
        if shows or self._saving or self._changed.is_set():
            self._note_change()
        else:
            self.audience.tell_news()

    def pair(
        self,
        client: Client,
        board: str | None,
        whom: SeatId | str | None,
        meaning: Meaning | None = None,
        *,
        retrain: bool = False,
    ) -> None:
        self._room.pair(self.audience.viewer(client), board, whom, self._catch_up(), meaning)
        self.boards.follow_roster(retrain=retrain)
        self._note_change()

    def stream(self, client: Client, frames: Sequence[HandsFrame | Pointer]) -> None:
        if client.role == "screen":
            raise Refusal("not_allowed")
        now, viewer = self._catch_up(), self.audience.viewer(client)
        for frame in frames:
            if isinstance(frame, Pointer):
                self._room.point(viewer, frame, now)
                self._flush_soon()
            elif not self._room.keep(viewer, frame, now):
                client.unread_frames += 1
                self._reader.add(frame, partial(self._sense, client))

    def class_would_change(self, class_id: str | None) -> bool:
        return self._room.class_would_change(class_id)

    @property
    def class_id(self) -> str | None:
        chosen = self._room.lesson.roster.class_list
        return chosen.class_id if chosen else None

    @property
    def simulated(self) -> bool:
        return self._room.lesson.simulated

    def correct(self, command: CorrectingCommand) -> None:
        self._room.handle(TEACHER, command, self._catch_up())
        self._note_change()

    def choose_class(self, class_list: ClassList | None) -> None:
        self._catch_up()
        self._room.choose_class(class_list)
        self._note_change()

    def give_back_time(self, last_awake: int) -> None:
        if self.playing:
            paused_at, self._now = self._reached_by(last_awake), int(self._clock.read())
            self._room.give_back_time(paused_at, self._now)
            self._note_change()

    def interrupt(self, last_awake: int) -> None:
        self._room.interrupt(self._reached_by(last_awake))
        self.audience.broadcast(pack(messages.Resync()))
        self._note_change()

    def close(self, reason: Literal["teacher", "idle"]) -> None:
        self._room.close(reason, self._catch_up())
        self._note_change()

    def put_down(self) -> None:
        """Makes `run` save and return. Clients take it for a dropped connection, and come back."""
        for client in list(self.audience):
            self.detach(client)
            client.socket.close()
        for seat in list(self._late_drops):
            self._drop(seat)
        self._room.put_down()
        self._note_change()

    def _compose(self) -> tuple[bool, list[Callable[[], None]]]:
        self._changed.clear()
        self._saving = True
        return self.closed, [self.audience.compose(), self.boards.compose()]

    def _deliver(self, deliveries: list[Callable[[], None]]) -> None:
        self._saving = False
        for deliver in deliveries:
            deliver()

    def _drop(self, seat: SeatId) -> None:
        self._late_drops.pop(seat, None)
        if not self.closed:
            self._room.drop(seat, self._catch_up())
            self._note_change()

    def _flush_soon(self) -> None:
        """Once for all the frames that are waiting, since it visits every feed in the room."""
        if not self._flushing:
            self._flushing = True
            self.lane.add(self._flush)

    def _flush(self) -> None:
        self._flushing = False
        self.audience.flush_feeds()

    def _reached_by(self, last_awake: int) -> int:
        """How far the room had got when time was lost."""
        self._now = max(self._now, min(last_awake, int(self.lane.now_ms())))
        return self._now

    def _sense(self, client: Client, sighting: Sighting) -> None:
        client.unread_frames -= 1
        try:
            now = self._catch_up()
            if self._room.sense(self.audience.viewer(client), sighting, now):
                self._note_change()
            self._flush_soon()
        except Refusal as refusal:
            client.socket.send(pack(messages.Refused.of(refusal)))
        except Exception:  # Other rooms' frames are in the same batch.
            log.exception("A frame in room %s could not be handled.", self.code)

    def _catch_up(self) -> int:
        """Applies due deadlines before any input, since sockets can be read ahead of timers."""
        clock_ms, lane_ms = self._clock.read(), int(self.lane.now_ms())
        if clock_ms - lane_ms > limits.STALL_MS and self.playing:
            self.interrupt(lane_ms)  # The class has been shown nothing new for too long.
        now = self._now = max(self._now, lane_ms)
        if self._due is not None and self._due <= now:
            if self._room.advance(now):
                self._changed.set()
            self._follow_up()
        return now

    def _note_change(self) -> None:
        self._changed.set()
        self._follow_up()

    def _follow_up(self) -> None:
        self.audience.flush_feeds()
        if (due := self._room.deadline) != self._due:
            self._due = due
            self._arm_timer()

    def _arm_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._due is not None:
            # uvloop would take a shorter wait for none, and spin.
            wait_s = max(self._due - self._clock.read(), 1) / 1000
            self._timer = asyncio.get_running_loop().call_later(wait_s, self._on_timer)

    def _on_timer(self) -> None:
        self.lane.add(partial(self._meet_deadline, self._due))  # Behind all that came in time.

    def _meet_deadline(self, due: int | None) -> None:
        self._catch_up()
        if self._due == due:  # Timers can fire early.
            self._arm_timer()
