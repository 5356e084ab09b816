import asyncio
from functools import partial

import pytest

from server.rooms.scheduler import Scheduler, WorkQueue


class WorkClock:
    """Moves when a job says that it took time, and a little whenever it is read."""

    now_ms = 0.0

    def read(self):
        self.now_ms += 0.001
        return self.now_ms


@pytest.fixture
def clock():
    return WorkClock()


@pytest.fixture
async def queues(clock):
    async def let_time_pass():
        while True:
            await asyncio.sleep(0)
            clock.now_ms += 0.01

    scheduler, passing = Scheduler(clock), asyncio.create_task(let_time_pass())
    yield [WorkQueue(scheduler) for _ in range(5)]
    passing.cancel()


def spend(clock, done, name, cost_ms):
    clock.now_ms += cost_ms
    done.append(name)


async def test_a_class_of_cheap_messages_goes_ahead_of_any_backlog_of_costly_ones(clock, queues):
    (*busy, quiet), done = queues, []
    for queue in busy * 20:
        queue.add(partial(spend, clock, done, "costly", 50))
    await asyncio.sleep(0)
    before = len(done)
    for _ in range(30):
        quiet.add(partial(spend, clock, done, "cheap", 0.1))
    await quiet.do(lambda: None)
    assert done[before:].count("cheap") == 30
    assert done[before:].count("costly") <= len(busy) + 2


async def test_the_loop_comes_round_during_a_backlog_and_time_waits_for_each_job(clock, queues):
    queue, done, times_ms = queues[0], [], []
    for _ in range(10):
        queue.add(partial(spend, clock, done, "work", 2))
        queue.add(lambda: times_ms.append(queue.now_ms()))
    asyncio.get_running_loop().call_soon(done.append, "sockets")
    await queue.do(lambda: None)
    assert done.index("sockets") == 1
    assert max(times_ms) < 1 < 20 < queue.now_ms()


async def test_a_job_that_fails_costs_only_whoever_asked_for_it(queues):
    queues[0].add(lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        await queues[0].do(lambda: 1 / 0)
    assert await queues[0].do(lambda: 7) == 7
