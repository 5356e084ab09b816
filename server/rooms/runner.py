"""Passes each input to one room's rules, at its proper time."""

import asyncio
import logging
import time
from collections.abc import Sequence
from functools import partial
from typing import Literal

from game_rules.attendance import LONGEST_STALL_MS
from game_rules.languages_in_use import LanguagesInUse
from game_rules.lesson.class_list import ClassList
from game_rules.model import SeatId
from game_rules.protocol import messages
from game_rules.protocol.commands import Command, CorrectingCommand, Meaning
from game_rules.protocol.frames import HandsFrame, Pointer, Sighting
from game_rules.refusal import Refusal
from game_rules.room.admission import Ticket
from game_rules.room.room import Room
from game_rules.round import TEACHER
from server import limits
from server.log.writer import Writer
from server.microbit.room_microbits import RoomMicrobits
from server.microbit.router import MicrobitRouter
from server.network.addresses import LocalNetwork
from server.network.throttle import BucketsByKey
from server.rooms.audience import Audience, Client
from server.rooms.hand_reader import HandReader
from server.rooms.publisher import Publisher
from server.rooms.pulse import RoomPulse
from server.rooms.receipts import Receipts
from server.rooms.room_timer import RoomTimer
from server.rooms.scheduler import WorkQueue
from server.sockets.transport import pack

log = logging.getLogger(__name__)


class RoomRunner:
    def __init__(
        self,
        code: str,
        room: Room,
        work_queue: WorkQueue,
        writer: Writer,
        network: LocalNetwork,
        router: MicrobitRouter,
        reader: HandReader,
    ) -> None:
        self.code = code
        self.work_queue = work_queue
        self.audience = Audience(code, room, network, self._note_change)
        self.timer = RoomTimer(
            room, work_queue, self.audience, self._note_change, self._send_at_once
        )
        self.microbits = RoomMicrobits(
            room, router, self.timer.catch_up, self._note_change, self.audience.flush_feeds
        )
        self.last_used_s = time.time()
        self._room = room
        self._publisher = Publisher(code, room, writer, self._wait_for_disk)
        self._pulse = RoomPulse(
            room, work_queue, self.audience, self.timer.catch_up, self._note_change
        )
        self._receipts = Receipts()
        self._reader = reader
        self._flushing = False
        self._drops = BucketsByKey(limits.DROPS_FROM_SEAT)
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

    @property
    def idle_s(self) -> float:
        return time.time() - max(self.last_used_s, self._publisher.last_saved_s)

    async def run(self) -> None:
        await self._publisher.run(self.work_queue, [self.audience.compose, self.microbits.compose])

    async def save(self) -> None:
        await self._publisher.save()

    def admit(self, greeting: messages.Join | messages.Resume | messages.ComeBack) -> Ticket:
        self.timer.catch_up()
        return self._room.admit(greeting)

    @property
    def languages(self) -> LanguagesInUse:
        return self._room.languages

    def free_names(self) -> list[str]:
        return self._room.free_names()

    def attach(self, client: Client, page: str | None) -> None:
        now = self.timer.catch_up()
        resumes = page is not None and self._receipts.knows(page, client.seat)
        for earlier in [
            each for each in self.audience if each.receipt and each.receipt.page == page
        ]:
            if earlier.seat == client.seat:  # Or what is stuck in it could yet arrive twice.
                self.audience.remove(earlier)
                earlier.socket.close()
        self.audience.add(client)
        if page:
            client.receipt = self._receipts.of(page, client.seat)
            self._pulse.start()
        if client.seat:
            if page:
                self._room.link_watch.links.open(client.seat, now, resumes=resumes)
            else:
                self._room.link_watch.links.forget(client.seat)
            if late_drop := self._late_drops.pop(client.seat, None):
                late_drop.cancel()
            self._room.connect(client.seat, now)
        self._note_change()

    def detach(self, client: Client) -> None:
        if client not in self.audience:
            return
        self.audience.remove(client)
        self.last_used_s = time.time()
        if seat := client.seat:
            self._room.link_watch.links.close(seat, self.timer.catch_up())
            if wait_s := self._counts_as_here_s(client, seat):
                loop = asyncio.get_running_loop()
                self._late_drops[seat] = loop.call_later(wait_s, self._drop, seat)
            else:
                self._drop(seat)
        self._note_change()

    def command(self, client: Client, command: Command) -> None:
        if client.unread_frames:
            self._reader.read()  # Frames that came before an undo must be inked before it.
        now, delay_ms = self.timer.catch_up(), client.socket.link_delay.ms
        self._check_link(client, now)
        shows = self._room.handle(self.audience.viewer(client), command, now, delay_ms)
        # News cannot go ahead of a view that is on its way, which would wipe it out.
        if shows or self._publisher.has_views_on_the_way:
            self.audience.note_command(client)
            self._note_change()
        else:
            self.audience.tell_news()
            self._flush_soon()
            self.timer.follow_deadline()

    def echo(self, client: Client, asked_ms: int | None) -> None:
        if not client.seat:
            return
        if client.unread_frames:
            self._reader.read()  # The echo vouches for them.
        if self._room.link_watch.echo(client.seat, asked_ms, self.timer.catch_up()):
            self._note_change()

    def pair(
        self,
        client: Client,
        microbit: str | None,
        whom: SeatId | str | None,
        meaning: Meaning | None = None,
        *,
        retrain: bool = False,
    ) -> None:
        self._room.pair(
            self.audience.viewer(client), microbit, whom, self.timer.catch_up(), meaning
        )
        self.microbits.follow_roster(retrain=retrain)
        self._note_change()

    def stream(self, client: Client, frames: Sequence[HandsFrame | Pointer]) -> None:
        if client.role == "screen":
            raise Refusal("not_allowed")
        now, viewer = self.timer.catch_up(), self.audience.viewer(client)
        self._check_link(client, now)
        for frame in frames:
            if isinstance(frame, Pointer):
                self._room.point(viewer, frame, now)
                self._flush_soon()
                continue
            for chosen in self._room.choose_hands(viewer, client.camera, frame, now):
                client.unread_frames += 1
                self._reader.add(chosen, partial(self._sense, client))
        if cue := client.camera.cue.drain():
            client.socket.send(pack(cue))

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
        self._room.handle(TEACHER, command, self.timer.catch_up())
        self._note_change()

    def choose_class(self, class_list: ClassList | None) -> None:
        self.timer.catch_up()
        self._room.choose_class(class_list)
        self._note_change()

    def close(self, reason: Literal["teacher", "idle"]) -> None:
        self._room.close(reason, self.timer.catch_up())
        self._note_change()

    def unload(self) -> None:
        """Makes `run` save and return. Clients take it for a dropped connection, and come back."""
        for client in list(self.audience):
            self.detach(client)
            client.socket.close()
        for seat in list(self._late_drops):
            self._drop(seat)
        self._room.unload()
        self._note_change()

    def _check_link(self, client: Client, now: int) -> None:
        """What a stall held up can come before the beat that would have noticed the stall."""
        if client.seat and self._room.link_watch.check(client.seat, now):
            self._note_change()

    def _wait_for_disk(self) -> None:
        self._room.wait_for_disk(self.timer.catch_up())
        self._note_change()
        self.audience.broadcast(pack(messages.Refused(code="cannot_save")))

    def _counts_as_here_s(self, client: Client, seat: SeatId) -> float:
        """A page that lost its socket is on its way back, so it is not left out of a new round."""
        if not self._drops[seat].take(self.work_queue.clock.read()):
            return limits.RECONNECTING_S  # Each drop is logged, so a flood of them is thinned.
        return LONGEST_STALL_MS / 1000 if client.receipt and not client.socket.said_goodbye else 0

    def _drop(self, seat: SeatId) -> None:
        self._late_drops.pop(seat, None)
        if not self.closed:
            self._room.drop(seat, self.timer.catch_up())
            self._note_change()

    def _flush_soon(self) -> None:
        """Once for all the frames and moves that are waiting, since it visits every feed."""
        if not self._flushing:
            self._flushing = True
            self.work_queue.add(self._flush)

    def _flush(self) -> None:
        self._flushing = False
        self.audience.flush_feeds()

    def _sense(self, client: Client, sighting: Sighting) -> None:
        client.unread_frames -= 1
        try:
            now = self.timer.catch_up()
            if self._room.sense(self.audience.viewer(client), sighting, now):
                self._note_change()
            self._flush_soon()
        except Refusal as refusal:
            client.socket.send(pack(messages.Refused.of(refusal)))
        except Exception:  # Other rooms' frames are in the same batch.
            log.exception("A frame in room %s could not be handled.", self.code)

    def _note_change(self) -> None:
        self._publisher.changed.set()
        self._send_at_once()
        self.timer.follow_deadline()

    def _send_at_once(self) -> None:
        """All that need not wait for the disk."""
        self._pulse.send_question()
        self.audience.flush_feeds()
