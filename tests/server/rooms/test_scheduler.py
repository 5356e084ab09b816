import asyncio
from functools import partial

import pytest

from server.rooms.scheduler import Lane, Scheduler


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
async def lanes(clock):
    async def let_time_pass():
        while True:
            await asyncio.sleep(0)
            clock.now_ms += 0.01

    scheduler, passing = Scheduler(clock), asyncio.create_task(let_time_pass())
    yield [Lane(scheduler) for _ in range(5)]
    passing.cancel()


def spend(clock, done, name, cost_ms):
    clock.now_ms += cost_ms
    done.append(name)


async def test_a_class_of_cheap_messages_goes_ahead_of_any_backlog_of_costly_ones(clock, lanes):
    (*busy, quiet), done = lanes, []
    for lane in busy * 20:
        lane.add(partial(spend, clock, done, "costly", 50))
    await asyncio.sleep(0)
    before = len(done)
    for _ in range(30):
        quiet.add(partial(spend, clock, done, "cheap", 0.1))
    await quiet.do(lambda: None)
    assert done[before:].count("cheap") == 30
    assert done[before:].count("costly") <= len(busy) + 2


async def test_the_loop_comes_round_during_a_backlog_and_time_waits_for_each_job(clock, lanes):
    lane, done, times_ms = lanes[0], [], []
    for _ in range(10):
        lane.add(partial(spend, clock, done, "work", 2))
        lane.add(lambda: times_ms.append(lane.now_ms()))
    asyncio.get_running_loop().call_soon(done.append, "sockets")
    await lane.do(lambda: None)
    assert done.index("sockets") == 1
    assert max(times_ms) < 1 < 20 < lane.now_ms()


async def test_a_job_that_fails_costs_only_whoever_asked_for_it(lanes):
    lanes[0].add(lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        await lanes[0].do(lambda: 1 / 0)
    assert await lanes[0].do(lambda: 7) == 7
