"""What the rooms of every teacher share: the server's time, its codes and its limits."""

import asyncio
import secrets
from dataclasses import replace

from game_rules.library import Library
from game_rules.refusal import Refusal
from server import limits
from server.network.addresses import LocalNetwork
from server.network.throttle import BucketsByKey, JoinThrottlesByKey
from server.rooms.clock import Clock
from server.rooms.hand_reader import HandReader
from server.rooms.runner import RoomRunner
from server.rooms.scheduler import Scheduler

# No vowels, so that no code is a word; no L, which reads as I or 1.
_CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ"
_CODE_LENGTH = 5
_HOUSEKEEPING_S = 5
_CROWDED_ABOVE_ROOMS = 8


class RoomServices:
    def __init__(self, network: LocalNetwork, library: Library) -> None:
        self.network = network
        self.library = replace(library, is_crowded=self._is_crowded)
        """The models. Each teacher brings their own banks."""
        self.wrong_codes = JoinThrottlesByKey(limits.WRONG_CODES_FROM_ADDRESS)
        self.leaves = JoinThrottlesByKey(limits.LEAVES_FROM_ADDRESS_IN_ROOM)
        self.moves = BucketsByKey(limits.MOVES_FROM_SEAT)
        self.pairings = BucketsByKey(limits.PAIRINGS_FROM_SEAT)
        self.runners: set[RoomRunner] = set()
        self.used_codes: set[str] = set()
        self.clock = Clock(self._on_lapse, self._on_stall)
        self.scheduler = Scheduler(self.clock)
        self.reader = HandReader(library.recogniser)

    @property
    def anyone_playing(self) -> bool:
        return any(runner.playing for runner in self.runners)

    def new_code(self) -> str:
        """A code is never used twice, so it names one lesson in the whole school for good."""
        while (code := _random_code()) in self.used_codes:
            continue
        self.used_codes.add(code)
        return code

    def note_wrong_code(self, address: str, refusal: Refusal) -> Refusal:
        """Returns what to answer, which for one who keeps guessing is that they should stop."""
        throttle, now_ms = self.wrong_codes[address], self.clock.read()
        throttle.note_misuse(now_ms)
        return refusal if throttle.has_token(now_ms) else Refusal("too_many_tries")

    def choose_address(self, host: str) -> None:
        self.network.choose(host)
        self._invite_again()

    async def run(self) -> None:
        """Keeps watch until cancelled."""
        await asyncio.gather(self.reader.run(), self.clock.keep_beating(), self._housekeeping())

    def _is_crowded(self) -> bool:
        return sum(runner.in_use for runner in self.runners) > _CROWDED_ABOVE_ROOMS

    def _on_lapse(self, last_awake_ms: int) -> None:
        for runner in self.runners:
            runner.timer.give_back_time(last_awake_ms)

    def _on_stall(self, last_awake_ms: int) -> None:
        for runner in self.runners:
            runner.timer.interrupt(last_awake_ms)

    async def _housekeeping(self) -> None:
        while True:
            await asyncio.sleep(_HOUSEKEEPING_S)
            self.close_idle_rooms()
            host = self.network.host
            self.network.adapters = await asyncio.to_thread(self.network.find_adapters)
            if self.network.host != host:  # The teacher has switched to a hotspot, say.
                self._invite_again()

    def close_idle_rooms(self) -> None:
        for runner in self.runners:
            idle_hours = runner.idle_s / 3600
            if idle_hours > limits.IDLE_ROOM_HOURS and not runner.closed and not runner.in_use:
                runner.close("idle")

    def _invite_again(self) -> None:
        for runner in self.runners:
            runner.audience.invite()


def _random_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
