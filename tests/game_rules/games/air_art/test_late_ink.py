"""Ink that reaches the server some time after it was made."""

import pytest

from clients.games.air_art.doodles import hand_at
from clients.simulated.hand import camera_frame
from game_rules import limits
from game_rules.games.air_art.actions import Blank, Undo
from game_rules.games.air_art.artist_tools import LONGEST_LEAD_MS, STILL_POINTER_MS
from game_rules.games.air_art.settings import READY_MS
from game_rules.ink.canvas import Op, decode_marks
from game_rules.protocol.commands import Use
from game_rules.protocol.frames import Pointer, Stamp, decode_frames
from tests.support.rooms import Class, refused

LIFT = 0


class Artist:
    """Ten seconds into a turn. Times are from when drawing began."""

    def __init__(self):
        self.group = Class(2)
        self.group.start(turn_seconds=300)
        self.seat = self.group.artist
        self.began_ms = self.group.now
        self.canvas = self.group.flow.live.round.tools_by_board[0].canvas
        self.group.wait(10_000)

    def point(self, at_ms, stroke=1, round_id=1):
        sent = Pointer(0.5, 0.5, stroke != LIFT, Stamp(round_id, READY_MS + at_ms, stroke))
        (pointer,) = decode_frames(sent.encode(), self.group.now)
        self.group.room.point(self.group.viewer(self.seat), pointer, self.group.now)

    def pinch(self, at_ms):
        hand = hand_at(400 + 300j, pinching=True)
        self.group.show(self.seat, camera_frame([hand], self.began_ms + at_ms))

    def undo(self, at_ms, round_id=1):
        self.group.send(self.seat, Use(tool=Undo(at_ms=READY_MS + at_ms), round=round_id))

    @property
    def marks(self):
        return [(mark.op, mark.at_ms - READY_MS) for mark in decode_marks(self.canvas.recording)]


@pytest.fixture
def artist():
    return Artist()


def test_a_backlog_keeps_the_times_at_which_it_was_made(artist):
    artist.point(100)
    artist.point(350)
    artist.point(360, LIFT)
    artist.undo(900)
    artist.pinch(2000)
    artist.pinch(2033)
    assert artist.marks == [
        (Op.START, 100),
        (Op.LINE, 350),
        (Op.HOVER, 360),
        (Op.UNDO, 900),
        (Op.START, 2000),
        (Op.LINE, 2033),
    ]


def test_a_lost_lift_joins_no_strokes(artist):
    artist.point(100, stroke=7)
    artist.point(200, stroke=8)
    assert artist.marks == [(Op.START, 100), (Op.START, 200)]


def test_marks_never_go_back_in_time_or_far_ahead(artist):
    for at_ms in (500, 400, 10_000 + LONGEST_LEAD_MS + 1):
        artist.point(at_ms)
    assert [at_ms for _, at_ms in artist.marks] == [500, 500, 10_000]


def test_a_camera_whose_clock_was_never_set_still_draws(artist):
    artist.pinch(-artist.began_ms)
    assert artist.marks == [(Op.START, 10_000)]


def test_a_hand_takes_over_from_a_pointer_that_never_lifts(artist):
    artist.point(100)
    artist.pinch(STILL_POINTER_MS + 99)
    artist.pinch(STILL_POINTER_MS + 100)
    assert [op for op, _ in artist.marks] == [Op.START, Op.AWAY, Op.START]


def test_what_was_made_during_the_countdown_leaves_no_ink(artist):
    artist.pinch(-50)
    artist.point(-1)
    artist.point(0)
    assert [op for op, _ in artist.marks] == [Op.HOVER, Op.HOVER, Op.START]


def test_what_was_made_after_the_time_ran_out_is_left_out(artist):
    artist.group.wait(289_999)
    artist.point(299_999)
    artist.point(300_000)
    assert artist.marks == [(Op.START, 299_999)]


def test_ink_on_its_way_does_not_come_back_after_the_teacher_blanks_it(artist):
    artist.group.teacher(Blank(board=0))
    artist.point(9_000)
    artist.pinch(9_500)
    assert not artist.canvas.strokes
    artist.point(10_001)
    assert len(artist.canvas.strokes) == 1


def test_what_was_meant_for_another_round_is_ignored(artist):
    artist.point(100)
    artist.point(200, round_id=0)
    artist.undo(300, round_id=0)
    assert artist.marks == [(Op.START, 100)]


def test_a_pause_takes_what_was_drawn_before_it_and_the_lift(artist):
    artist.group.control("pause")
    artist.point(9_990)
    artist.point(10_010)
    artist.point(10_020, LIFT)
    assert artist.marks == [(Op.START, 9_990), (Op.HOVER, 10_020)]


def test_a_board_that_is_blanked_in_a_pause_stays_blank(artist):
    artist.group.control("pause")
    artist.group.teacher(Blank(board=0))
    for at_ms in (9_999, 10_000, 10_001):
        artist.point(at_ms)
    assert not artist.canvas.strokes


def test_a_snapshot_says_how_much_has_been_answered(artist):
    artist.point(100)
    artist.undo(200)
    (clear,) = decode_marks(artist.canvas.snapshot()[1:])
    assert (clear.op, clear.at_ms) == (Op.CLEAR, READY_MS + 200)


def test_a_full_board_answers_with_a_cursor(artist, monkeypatch):
    monkeypatch.setattr(limits, "POINTS_ON_BOARD", 1)
    artist.point(100)
    with refused("board_full"):
        artist.point(200)
    assert artist.marks == [(Op.START, 100), (Op.HOVER, 200)]
