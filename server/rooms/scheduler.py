"""Shares the server's time between rooms and addresses, so that a busy one slows only itself.

Each has a lane, whose jobs run in order. A job puts its lane's next turn back in proportion to the
time that it took, and the lane that has been ready for longest goes next.
"""

import asyncio
import heapq
import logging
import math
from collections import deque
from collections.abc import Callable
from itertools import count
from typing import NamedTuple, TypeVar

from server import limits
from server.rooms.clock import Clock

Result = TypeVar("Result")

_SLICE_MS = 1
"""After this much work, the event loop reads its sockets and runs its timers."""
_CREDIT_MS = 20
"""How much of its unused time a lane can save up."""

log = logging.getLogger(__name__)


class _Job(NamedTuple):
    added_ms: float
    work: Callable[[], object]
    extra_ms: float


class Lane:
    __slots__ = ("_scheduler", "clock", "jobs", "ready_ms")

    def __init__(self, scheduler: "Scheduler") -> None:
        self._scheduler = scheduler
        self.clock = scheduler.clock
        self.jobs: deque[_Job] = deque()
        self.ready_ms = -math.inf

    def now_ms(self) -> float:
        """Time stands at the oldest unfinished job, so a message counts as of when it came."""
        return self.jobs[0].added_ms if self.jobs else self.clock.read()

    def add(self, work: Callable[[], object], extra_ms: float = 0) -> None:
        """`extra_ms` is charged for work that this job sets off elsewhere."""
        self.jobs.append(_Job(self.clock.read(), work, extra_ms))
        if len(self.jobs) == 1:
            self._scheduler.wake(self)

    async def do(self, work: Callable[[], Result], extra_ms: float = 0) -> Result:
        done: asyncio.Future[Result] = asyncio.get_running_loop().create_future()

        def job() -> None:
            if not done.cancelled():
                try:
                    done.set_result(work())
                except Exception as error:
                    done.set_exception(error)

        self.add(job, extra_ms)
        return await done


class Scheduler:
    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self._queue: list[tuple[float, int, Lane]] = []
        self._tiebreak = count()
        self._is_due = False
        self._rest: asyncio.TimerHandle | None = None

    def wake(self, lane: Lane) -> None:
        """A lane that was idle goes ahead of the busy ones, unless it has just had its share."""
        front_ms = self._queue[0][0] if self._queue else math.inf
        lane.ready_ms = max(lane.ready_ms, min(lane.jobs[0].added_ms - _CREDIT_MS, front_ms))
        self._enqueue(lane)
        self._run_soon()

    def _enqueue(self, lane: Lane) -> None:
        heapq.heappush(self._queue, (lane.ready_ms, next(self._tiebreak), lane))

    def _run_soon(self) -> None:
        if not self._is_due:
            self._is_due = True
            asyncio.get_running_loop().call_soon(self._run_slice)

    def _run_slice(self) -> None:
        now_ms, spent_ms = self.clock.read(), 0.0
        while self._queue and self._queue[0][0] <= now_ms and spent_ms < _SLICE_MS:
            lane, began_ms = heapq.heappop(self._queue)[-1], now_ms
            job = lane.jobs[0]
            try:
                job.work()
            except Exception:  # Other lanes' jobs must go on.
                log.exception("A piece of work failed.")
            now_ms = self.clock.read()
            # A laptop may fall asleep in the middle of anyone's job.
            cost_ms = min(now_ms - began_ms, limits.LAPSE_MS) + job.extra_ms
            spent_ms += cost_ms
            lane.ready_ms += cost_ms / limits.SHARE_OF_TIME
            lane.jobs.popleft()
            if lane.jobs:
                self._enqueue(lane)
        self._is_due = False
        self._plan_next_slice(now_ms)

    def _plan_next_slice(self, now_ms: float) -> None:
        if self._rest:
            self._rest.cancel()
            self._rest = None
        if not self._queue:
            return
        if (wait_ms := self._queue[0][0] - now_ms) <= 0:
            self._run_soon()
        else:  # uvloop would take a wait under 1 ms for none, and spin.
            wait_s = max(wait_ms, 1) / 1000
            self._rest = asyncio.get_running_loop().call_later(wait_s, self._run_soon)
