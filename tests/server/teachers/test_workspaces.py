import asyncio
from datetime import UTC, datetime, timedelta
from functools import partial

import pytest

from game_rules.errors import UserError
from server.log.store import Store
from server.microbit.radio_file import radio_for_flashing, read_radio
from server.microbit.server_pipes import ServerPipes
from server.network.addresses import LocalNetwork
from server.privacy.forget import Forgetting
from server.privacy.retention import erase_expired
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


async def test_retention_finishes_an_erasure_that_a_reader_held_up(folder, start):
    owner = start().owner
    await owner.rooms.change_log(lambda store: store.erase(["BCDFG"], [], []))
    assert b"Adams" in every_byte(folder)
    await erase_expired(owner, keep_days=10)
    assert b"Adams" not in every_byte(folder)


@pytest.mark.parametrize("whose", ["Ms Lee", "owner"])
async def test_a_damaged_log_stops_only_its_teacher_and_the_owner_is_told(folder, start, whose):
    Staff(folder).add("Mr Roy")
    log = log_in(Staff(folder).named(whose).folder.path, room="LLLLL").evidence
    log.write_bytes(damaged := log.read_bytes().replace(b"okapi", b"OKAPI"))
    school = start()
    harmed, roy = (school.with_id(Staff(folder).named(name).id) for name in (whose, "Mr Roy"))

    assert school.with_room(await roy.rooms.open_room(simulated=False)) is roy
    assert school.log_problems_for(roy) == []
    for told in (harmed, school.owner):
        (problem,) = school.log_problems_for(told)
        assert "LLLLL" in problem
        assert problem.startswith(whose) == (told is not harmed)

    for change in (
        partial(harmed.rooms.open_room, simulated=False),
        partial(harmed.forget, Forgetting(room="LLLLL")),
        partial(erase_expired, harmed, keep_days=1),
        partial(school.erase, roy.teacher.id, harmed.teacher.id),
    ):
        with pytest.raises(UserError, match="handplay rescue"):
            await change()
    assert log.read_bytes() == damaged
    assert rooms_in(roy.folder)


async def test_a_leaver_whose_log_is_damaged_can_be_erased(folder, start):
    lee = Staff(folder).named("Ms Lee")
    lee.folder.evidence.write_bytes(b"?" * 4096)
    school = start()
    with pytest.raises(UserError, match="damaged"):
        await school.erase(lee.id, "owner")
    await school.erase(lee.id, None)
    assert (school.log_problems_for(school.owner), lee.folder.path.exists()) == ([], False)


async def test_microbits_are_the_owners_unless_their_bridge_has_a_teachers_name(folder, start):
    Staff(folder).add("Dev")
    school = start()
    pipes, (owner, _, lee) = ServerPipes(school), school
    for pipe in ("/dev/ttyACM0", "room-1/COM3", "Ms-Lee/COM3"):
        pipes.open(pipe, list)
        hers = pipe.startswith("Ms")
        assert [each.rooms.router.is_open(pipe) for each in (owner, lee)] == [not hers, hers]
        pipes.close(pipe)
    assert radio_for_flashing(lee.folder) == read_radio(lee.folder)
    assert rooms_in(folder) == ["BCDFG"]
