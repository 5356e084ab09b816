"""All the rooms of one teacher."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Collection, Iterable
from functools import partial

from game_rules.errors import UserError
from game_rules.lesson.class_list import ClassList
from game_rules.library import Library
from game_rules.protocol.commands import CorrectingCommand
from game_rules.protocol.messages import Refused
from game_rules.refusal import Refusal, RefusalCode
from game_rules.room.room import Room
from game_rules.text.catalogue import Phrase
from server import limits
from server.log.late_corrections import correct_past_lesson
from server.log.store import OpenLesson, Store
from server.log.writer import Writer
from server.microbit.router import MicrobitRouter
from server.rooms.runner import RoomRunner
from server.rooms.scheduler import WorkQueue
from server.rooms.services import RoomServices
from server.sockets.transport import pack

_new_secret = partial(secrets.token_urlsafe, 18)

log = logging.getLogger(__name__)


class RoomRegistry:
    def __init__(
        self, store: Store, library: Library, services: RoomServices, problem: str | None = None
    ) -> None:
        self.problem = problem
        """Why the log could not be opened, if so. Every change is refused with it."""
        self.library = library
        self.network = services.network
        self.router = MicrobitRouter(services.clock)
        self._services = services
        self._writer = Writer(store)
        self._runners: dict[str, RoomRunner] = {}
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._unloaded: set[str] = set()
        self._rewriting = asyncio.Lock()
        self._codes: set[str] = set()
        self._note_codes(store.heads())
        self._reopen([*store.open_rooms()])  # All are read first, so damage leaves none begun.

    @property
    def playing(self) -> list[str]:
        """The rooms in which a game is running and not paused."""
        return [code for code, runner in self._runners.items() if runner.playing]

    @property
    def server_is_busy(self) -> bool:
        """Whether any teacher has such a room."""
        return self._services.anyone_playing

    def refuse_if_playing(self) -> None:
        """Before long work on the log, during which none of these rooms could save."""
        if playing := self.playing:
            raise UserError(Phrase("problem.playing", room=playing[0]))

    def has_logged(self, code: str) -> bool:
        return code in self._codes

    def room(self, code: str, if_missing: RefusalCode) -> RoomRunner:
        if code in self._unloaded:
            raise Refusal("one_moment")
        runner = self._runners.get(code)
        if not runner or runner.closed:
            raise Refusal(if_missing)
        return runner

    async def open_room(self, *, simulated: bool) -> str:
        self._refuse_if_unopened()
        if len(self._runners) >= limits.OPEN_ROOMS:
            raise Refusal("too_many_rooms", limits.OPEN_ROOMS)
        self._note_codes([code := self._services.new_code()])
        await self._start(code, Room.open(self.library, _new_secret, simulated=simulated)).save()
        return code

    async def choose_class(self, code: str, class_list: ClassList | None) -> str:
        """A lesson has one class, so another class gets a new room. Returns the room's code."""
        async with self._rewriting:
            runner = self.room(code, "no_such_room")
            if runner.class_would_change(class_list.id if class_list else None):
                code = await self.open_room(simulated=runner.simulated)
                runner.close("teacher")
            self.room(code, "no_such_room").choose_class(class_list)
            return code

    def follow_class_list(self, class_list: ClassList) -> None:
        """Brings the lessons that use a list up to date with it."""
        for runner in self._runners.values():
            if runner.class_id == class_list.id and not runner.closed:
                runner.choose_class(class_list)

    async def correct(self, code: str, command: CorrectingCommand) -> None:
        """Whether or not the lesson is over. The correction is on disk when this returns."""
        async with self._rewriting:
            if (runner := self._runners.get(code)) and runner.closed:
                await asyncio.wait([self._tasks[code]])  # Its last events go first.
            if runner := self._runners.get(code):
                runner.correct(command)
                await runner.save()
            else:
                await self.change_log(partial(correct_past_lesson, code, command))

    async def change_log(self, change: Callable[[Store], None]) -> None:
        self._refuse_if_unopened()
        await self._writer.between_commits(change)

    async def rewrite(self, codes: Collection[str], change: Callable[[Store], None]) -> None:
        """Erases from these rooms' logs. Those that are open start again from what is left."""
        async with self._rewriting:
            self.refuse_if_playing()
            self._unloaded = {code for code in codes if code in self._runners}
            try:
                for code in self._unloaded:
                    self._runners[code].unload()
                if self._unloaded:
                    await asyncio.wait([self._tasks[code] for code in self._unloaded])
                await self.change_log(change)
            finally:
                self._reopen(await self._writer.between_commits(self._unloaded_lessons))
                self._unloaded = set()

    async def take_in(self, add_lessons: Callable[[Store], None]) -> None:
        """Makes lessons that are over, from another teacher's log, this teacher's."""
        async with self._rewriting:
            await self.change_log(add_lessons)
            self._note_codes(await self._writer.between_commits(Store.heads))

    def dismiss_hosts(self) -> None:
        """Turns out whoever came in on the teacher's key, which has ended. Pupils stay."""
        for runner in self._runners.values():
            for client in [each for each in runner.audience if each.role != "player"]:
                runner.detach(client)
                client.socket.send(pack(Refused(code="wrong_key", final=True)))
                client.socket.close()

    async def close(self) -> None:
        """Lets the last writes finish. The log still has the rooms as open."""
        for task in self._tasks.values():
            task.cancel()
        await self._writer.close()

    async def end_lessons(self) -> None:
        async with self._rewriting:
            for runner in self._runners.values():
                if not runner.closed:
                    runner.close("teacher")
            await asyncio.gather(*self._tasks.values(), return_exceptions=True)

    def _refuse_if_unopened(self) -> None:
        if self.problem:
            raise UserError(self.problem)

    def _note_codes(self, codes: Collection[str]) -> None:
        self._codes.update(codes)
        self._services.used_codes.update(codes)

    def _unloaded_lessons(self, store: Store) -> list[OpenLesson]:
        return [*store.open_rooms(among=self._unloaded)]

    def _reopen(self, lessons: Iterable[OpenLesson]) -> None:
        for code, history, last_event_s in lessons:
            room = Room(history, self.library, _new_secret)
            if code in self._unloaded:
                room.stay_paused()
            self._start(code, room).last_used_s = last_event_s

    def _start(self, code: str, room: Room) -> RoomRunner:
        runner = self._runners[code] = RoomRunner(
            code,
            room,
            WorkQueue(self._services.scheduler),
            self._writer,
            self.network,
            self.router,
            self._services.reader,
        )
        self._services.runners.add(runner)
        task = self._tasks[code] = asyncio.create_task(runner.run())
        task.add_done_callback(partial(self._on_room_done, code))
        return runner

    def _on_room_done(self, code: str, task: asyncio.Task[None]) -> None:
        del self._tasks[code]
        self._services.runners.remove(self._runners.pop(code))
        if not task.cancelled() and (error := task.exception()):
            log.error("Room %s has failed; restart Handplay to get it back.", code, exc_info=error)
