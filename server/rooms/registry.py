"""All the rooms of one server."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Collection, Iterable
from functools import partial

from game_rules.errors import UserError
from game_rules.lesson.class_list import ClassList
from game_rules.library import Library
from game_rules.protocol.commands import CorrectingCommand
from game_rules.refusal import Refusal, RefusalCode
from game_rules.room.room import Room
from server import limits
from server.access import Access
from server.log.late_corrections import correct_past_lesson
from server.log.store import OpenLesson, Store
from server.log.writer import Writer
from server.microbit.router import MicrobitRouter
from server.network.addresses import LocalNetwork
from server.network.throttle import BucketsByKey, JoinThrottlesByKey
from server.rooms.clock import Clock
from server.rooms.hand_reader import HandReader
from server.rooms.runner import RoomRunner
from server.rooms.scheduler import Scheduler, WorkQueue

# No vowels, so that no code is a word; no L, which reads as I or 1.
_CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ"
_CODE_LENGTH = 5
_HOUSEKEEPING_S = 5

_new_secret = partial(secrets.token_urlsafe, 18)

log = logging.getLogger(__name__)


class RoomRegistry:
    def __init__(
        self, store: Store, library: Library, access: Access, network: LocalNetwork
    ) -> None:
        self.library = library
        self.access = access
        self.network = network
        self.wrong_codes = JoinThrottlesByKey(limits.WRONG_CODES_FROM_ADDRESS)
        self.leaves = JoinThrottlesByKey(limits.LEAVES_FROM_ADDRESS_IN_ROOM)
        self.moves = BucketsByKey(limits.MOVES_FROM_SEAT)
        self.pairings = BucketsByKey(limits.PAIRINGS_FROM_SEAT)
        self._writer = Writer(store)
        self._runners: dict[str, RoomRunner] = {}
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._unloaded: set[str] = set()
        self._rewriting = asyncio.Lock()
        self._used_codes = set(store.heads())
        self.clock = Clock(self._on_lapse, self._on_stall)
        self.scheduler = Scheduler(self.clock)
        self.router = MicrobitRouter(self.clock)
        self._reader = HandReader(library.recogniser)
        self._reopen(store.open_rooms())
        self._close_idle_rooms()

    @property
    def playing(self) -> list[str]:
        """The rooms in which a game is running and not paused."""
        return [code for code, runner in self._runners.items() if runner.playing]

    def has_logged(self, code: str) -> bool:
        return code in self._used_codes

    def room(self, code: str, if_missing: RefusalCode) -> RoomRunner:
        if code in self._unloaded:
            raise Refusal("one_moment")
        runner = self._runners.get(code)
        if not runner or runner.closed:
            raise Refusal(if_missing)
        return runner

    def note_wrong_code(self, address: str, refusal: Refusal) -> Refusal:
        """Returns what to answer, which for one who keeps guessing is that they should stop."""
        throttle, now_ms = self.wrong_codes[address], self.clock.read()
        throttle.note_misuse(now_ms)
        return refusal if throttle.has_token(now_ms) else Refusal("too_many_tries")

    async def open_room(self, *, simulated: bool) -> str:
        if len(self._runners) >= limits.OPEN_ROOMS:
            raise Refusal("too_many_rooms", limits.OPEN_ROOMS)
        # A code is never used twice, so it names one lesson in the log for good.
        while (code := _random_code()) in self._used_codes:
            continue
        self._used_codes.add(code)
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
        await self._writer.between_commits(change)

    async def rewrite(self, codes: Collection[str], change: Callable[[Store], None]) -> None:
        """Erases from these rooms' logs. Those that are open start again from what is left."""
        async with self._rewriting:
            if self.playing:
                raise UserError(
                    f"A game is being played in room {self.playing[0]}, and forgetting would "
                    "hold it up; pause or end it first."
                )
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

    def choose_address(self, host: str) -> None:
        self.network.choose(host)
        self._invite_again()

    async def run(self) -> None:
        """Keeps watch until cancelled, and then lets the last writes finish."""
        try:
            await asyncio.gather(
                self._reader.run(), self.clock.keep_beating(), self._housekeeping()
            )
        finally:
            for task in self._tasks.values():
                task.cancel()
            await self._writer.close()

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
            WorkQueue(self.scheduler),
            self._writer,
            self.network,
            self.router,
            self._reader,
        )
        task = self._tasks[code] = asyncio.create_task(runner.run())
        task.add_done_callback(partial(self._on_room_done, code))
        return runner

    def _on_room_done(self, code: str, task: asyncio.Task[None]) -> None:
        del self._tasks[code], self._runners[code]
        if not task.cancelled() and (error := task.exception()):
            log.error("Room %s has failed; restart Handplay to get it back.", code, exc_info=error)

    def _on_lapse(self, last_awake_ms: int) -> None:
        for runner in self._runners.values():
            runner.timer.give_back_time(last_awake_ms)

    def _on_stall(self, last_awake_ms: int) -> None:
        for runner in self._runners.values():
            runner.timer.interrupt(last_awake_ms)

    async def _housekeeping(self) -> None:
        while True:
            await asyncio.sleep(_HOUSEKEEPING_S)
            self._close_idle_rooms()
            host = self.network.host
            self.network.adapters = await asyncio.to_thread(self.network.find_adapters)
            if self.network.host != host:  # The teacher has switched to a hotspot, say.
                self._invite_again()

    def _close_idle_rooms(self) -> None:
        for runner in self._runners.values():
            idle_hours = runner.idle_s / 3600
            if idle_hours > limits.IDLE_ROOM_HOURS and not runner.closed and not runner.in_use:
                runner.close("idle")

    def _invite_again(self) -> None:
        for runner in self._runners.values():
            runner.audience.invite()


def _random_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
