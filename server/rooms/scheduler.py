"""Shares the server's time between rooms and addresses, so that a busy one slows only itself.

Each has a queue, whose jobs run in order. A job puts its queue's next turn back in proportion to
the time that it took, and the queue that has been ready for longest goes next.
"""

import asyncio
import heapq
import logging
import math
from collections import deque
from collections.abc import Callable
from itertools import count
from typing import NamedTuple

from server import limits
from server.rooms.clock import Clock

_SLICE_MS = 1
"""After this much work, the event loop reads its sockets and runs its timers."""
_CREDIT_MS = 20
"""How much of its unused time a queue can save up."""

log = logging.getLogger(__name__)


class _Job(NamedTuple):
    added_ms: float
    work: Callable[[], object]
    extra_ms: float


class WorkQueue:
    __slots__ = ("_scheduler", "clock", "jobs", "ready_ms")

    def __init__(self, scheduler: Scheduler) -> None:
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

    async def do[Result](self, work: Callable[[], Result], extra_ms: float = 0) -> Result:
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
        self._waiting: list[tuple[float, int, WorkQueue]] = []
        self._tiebreak = count()
        self._is_due = False
        self._rest: asyncio.TimerHandle | None = None

    def wake(self, queue: WorkQueue) -> None:
        """A queue that was idle goes ahead of the busy ones, unless it has just had its share."""
        front_ms = self._waiting[0][0] if self._waiting else math.inf
        queue.ready_ms = max(queue.ready_ms, min(queue.jobs[0].added_ms - _CREDIT_MS, front_ms))
        self._line_up(queue)
        self._run_soon()

    def _line_up(self, queue: WorkQueue) -> None:
        heapq.heappush(self._waiting, (queue.ready_ms, next(self._tiebreak), queue))

    def _run_soon(self) -> None:
        if not self._is_due:
            self._is_due = True
            asyncio.get_running_loop().call_soon(self._run_slice)

    def _run_slice(self) -> None:
        now_ms, spent_ms = self.clock.read(), 0.0
        while self._waiting and self._waiting[0][0] <= now_ms and spent_ms < _SLICE_MS:
            queue, began_ms = heapq.heappop(self._waiting)[-1], now_ms
            job = queue.jobs[0]
            try:
                job.work()
            except Exception:  # Other queues' jobs must go on.
                log.exception("A piece of work failed.")
            now_ms = self.clock.read()
            # A laptop may fall asleep in the middle of anyone's job.
            cost_ms = min(now_ms - began_ms, limits.LAPSE_MS) + job.extra_ms
            spent_ms += cost_ms
            queue.ready_ms += cost_ms / limits.SHARE_OF_TIME
            queue.jobs.popleft()
            if queue.jobs:
                self._line_up(queue)
        self._is_due = False
        self._plan_next_slice(now_ms)

    def _plan_next_slice(self, now_ms: float) -> None:
        if self._rest:
            self._rest.cancel()
            self._rest = None
        if not self._waiting:
            return
        if (wait_ms := self._waiting[0][0] - now_ms) <= 0:
            self._run_soon()
        else:  # uvloop would take a wait under 1 ms for none, and spin.
            wait_s = max(wait_ms, 1) / 1000
            self._rest = asyncio.get_running_loop().call_later(wait_s, self._run_soon)
