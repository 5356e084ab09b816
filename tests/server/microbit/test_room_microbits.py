"""Two rooms and one hub, with the firmware's own link code on a simulated channel."""

import asyncio
from types import SimpleNamespace

import pytest

from firmware.radio_link.lines import encode_line
from firmware.radio_link.packets import SHOW_PATTERN
from game_rules.games.finger_maths.settings import FingerMathsSettings
from game_rules.lesson.events import MicrobitPaired
from game_rules.round import TEACHER
from server.microbit.room_microbits import RoomMicrobits
from server.microbit.router import OFFERED_FOR_MS, MicrobitRouter
from tests.firmware.classroom import Classroom
from tests.support.rooms import Class, refused


class School(Classroom):
    def __init__(self):
        super().__init__(1)
        self.router = MicrobitRouter(SimpleNamespace(read=lambda: self.now_ms))
        self.router.open("usb", self.hub.feed)
        self.rooms = [BoardRoom(self.router), BoardRoom(self.router)]

    def read(self, pipe, line):
        self.router.receive(pipe, line)

    async def wait(self, ms):
        for _ in range(ms // 20):
            for room in self.rooms:
                room.boards.compose()()
            await asyncio.sleep(0)
            self.run(20)

    @property
    def shows_pattern(self):
        return bool(self.pupils[0].link.order_flags & SHOW_PATTERN)


class BoardRoom(Class):
    def __init__(self, router):
        super().__init__()
        self.boards = RoomMicrobits(self.room, router, lambda: self.now, list, list)

    def claim(self, pattern, name):
        self.room.pair(TEACHER, self.boards.find(pattern, "", by_teacher=True), name, self.now)
        self.boards.follow_roster()

    @property
    def overview(self):
        return [(each.seat, each.held_by) for each in self.boards.overview().boards]


@pytest.fixture
async def school():
    """Sam has the only board, in the first room."""
    school = School()
    await school.wait(1500)
    school.pattern = school.router.microbits()[0].pattern
    school.rooms[0].claim(school.pattern, "Sam")
    await school.wait(500)
    return school


async def test_a_board_in_another_room_is_offered_and_moves_through_the_log(school):
    earlier, later = school.rooms
    assert (earlier.overview, later.overview) == ([(1, [])], [(None, ["Sam"])])
    await school.wait(300)
    assert school.shows_pattern
    assert earlier.view(1).board == "connected"
    with refused("no_such_board"):
        earlier.claim(school.pattern, "Twin")

    later.claim(school.pattern, "Zoë")
    await school.wait(300)
    assert not school.shows_pattern
    assert (earlier.view(1).board, later.view(1).board) == (None, "connected")
    assert earlier.logged(MicrobitPaired)[-1] == MicrobitPaired(seat=1, board=None)
    assert (earlier.overview, later.overview) == ([(None, ["Zoë"])], [(1, [])])


async def test_a_pupil_takes_another_rooms_board_only_on_offer_and_outside_a_game(school):
    earlier, later = school.rooms

    def find():
        return later.boards.find(school.pattern, "", by_teacher=False)

    later.boards.overview()
    assert find() == school.pupils[0].id
    await school.wait(OFFERED_FOR_MS + 2500)
    assert not school.shows_pattern
    with refused("no_such_board"):
        find()
    earlier.begin(FingerMathsSettings())
    later.boards.overview()
    with refused("no_such_board"):
        find()


async def test_a_silent_hub_is_named_until_it_returns(school):
    boards = school.rooms[0].boards
    school.read("usb", beacon := encode_line(b"B\1\7\1\0"))
    assert boards.overview().hubs == 1
    await school.wait(4000)
    found = boards.overview()
    assert (found.hubs, [each.trouble for each in found.troubles]) == (0, ["hub_silent"])
    school.read("usb", beacon)
    assert (boards.overview().hubs, boards.overview().troubles) == (1, [])
