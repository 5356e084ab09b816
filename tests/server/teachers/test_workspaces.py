import asyncio
from datetime import UTC, datetime, timedelta

import pytest

from server.log.store import Store
from server.microbit.radio_file import radio_for_flashing, read_radio
from server.microbit.server_pipes import ServerPipes
from server.network.addresses import LocalNetwork
from server.rooms.services import RoomServices
from server.teachers.school import School
from server.teachers.staff import Staff
from tests.support.rooms import LIBRARY
from tests.support.sockets import PATIENCE_S
from tests.support.whole_lesson import every_byte, log_in


@pytest.fixture
async def start(folder):
    """Runs a school of the owner, who has a lesson from 2026, and Ms Lee."""
    running = []

    def school(keep_days=None):
        services = RoomServices(LocalNetwork("127.0.0.1", 1, 2, ()), LIBRARY)
        started = School(folder, services, keep_days)
        running.append(asyncio.create_task(started.run()))
        return started

    with folder.hold():
        Staff(folder).add("Ms Lee")
        yield school
        await asyncio.sleep(0)
        for task in running:
            task.cancel()
        await asyncio.wait(running)


def rooms_in(folder):
    with Store.reading(folder.evidence) as store:
        return [*store.heads()]


async def test_a_retention_period_erases_every_teachers_older_lessons_and_no_others(folder, start):
    hers = Staff(folder).named("Ms Lee").folder
    for room, days in (("KKKKK", 9), ("GGGGG", 12)):
        log_in(hers.path, room=room, day=(datetime.now(UTC) - timedelta(days=days)).date())
    start(keep_days=10)
    async with asyncio.timeout(PATIENCE_S):
        while b"GGGGG" in every_byte(hers):  # noqa: ASYNC110 - it is another thread's work
            await asyncio.sleep(0.05)
    assert (rooms_in(folder), rooms_in(hers)) == ([], ["KKKKK"])


async def test_microbits_are_the_owners_unless_their_bridge_has_a_teachers_name(folder, start):
    school = start()
    pipes, (owner, lee) = ServerPipes(school), school
    for pipe in ("/dev/ttyACM0", "room-1/COM3", "Ms-Lee/COM3"):
        pipes.open(pipe, list)
        hers = pipe.startswith("Ms")
        assert [each.rooms.router.is_open(pipe) for each in (owner, lee)] == [not hers, hers]
        pipes.close(pipe)
    assert radio_for_flashing(lee.folder) == read_radio(lee.folder)
    assert rooms_in(folder) == ["BCDFG"]
