"""The limits of what is made up for. tests/test_stalls.py shows that it is enough."""

import pytest

from clients.games.finger_maths.simulated_pupil import hands_showing
from clients.simulated.hand import camera_frame
from game_rules.attendance import LONGEST_STALL_MS, UNNOTICED_DELAY_MS
from game_rules.games.finger_maths.actions import Answer
from game_rules.games.finger_maths.history import HISTORY
from game_rules.games.finger_maths.settings import FEEDBACK_MS, READY_MS
from game_rules.lesson import events
from game_rules.protocol import PULSE_EVERY_MS
from game_rules.protocol.commands import Leave
from game_rules.room.replay import Replay
from game_rules.room.seat_links import POOR_AFTER_STALL_MS, SeatLinks
from game_rules.round import SCREEN, TEACHER
from tests.support.maths import MathsClass
from tests.support.rooms import refused

ENDS_MS = READY_MS + 10_000


class PulsingClass(MathsClass):
    """Each page echoes at once, unless its seat is in `stalled`."""

    def __init__(self, **settings):
        self.stalled = set()
        super().__init__(2, problem_seconds=10, kinds=["show"], up_to=5, **settings)
        for seat in self.tokens:
            self.room.link_watch.links.open(seat, self.now, resumes=False)
        self.wait(1_000)

    def wait(self, ms):
        for _ in range(ms // 50):
            super().wait(50)
            if self.now % PULSE_EVERY_MS == 0:
                self.room.link_watch.beat(self.now)
            if self.room.link_watch.take_question():
                self.echo(*self.tokens.keys() - self.stalled)

    def echo(self, *seats):
        for seat in seats:
            self.stalled.discard(seat)
            self.room.link_watch.echo(seat, self.room.link_watch.links.asked_ms, self.now)

    def answer(self, seat, made_ms):
        self.act(seat, Answer(number=self.right(), made_ms=made_ms))

    def held_up_count(self, count, began_ms):
        """Seat 1's frames of a second's hold, which all arrive now."""
        for at_ms in range(began_ms, began_ms + 1_000, 100):
            self.show(1, camera_frame(hands_showing(count), at_ms))

    def remarks(self, seat):
        facts = next(each.facts for each in self.result.outcomes if each.seat == seat)
        return [*map(str, HISTORY.remarks(None, facts))]


@pytest.fixture
def waiting():
    """The time has just run out, while seat 1 is stalled."""
    group = PulsingClass()
    group.wait(7_000)
    group.stalled.add(1)
    group.wait(2_500)
    return group


def test_nobody_is_shown_the_answer_until_the_stalled_page_is_heard(waiting):
    assert [waiting.view(who).stage.problem.answer for who in (1, 2, SCREEN)] == [None] * 3
    with refused("too_late"):  # Their link is fine, so they have no more time.
        waiting.answer(2, ENDS_MS - 100)
    waiting.answer(1, ENDS_MS - 100)
    waiting.echo(1)
    assert waiting.outcomes == {1: ("right", 100), 2: ("no_answer", 0)}
    assert waiting.replays() == [Replay.SAME]
    assert waiting.room.deadline - waiting.now == waiting.flow.live.round.results_ms


def test_the_echo_of_the_pulse_before_the_deadline_does_not_end_the_wait():
    group = PulsingClass()
    group.wait(100)
    for control in ("pause", "resume"):  # So that the deadline falls between two pulses.
        group.control(control)
        group.wait(100)
    watch = group.room.link_watch
    group.wait(ENDS_MS - group.flow.stage_time(group.now) - 400)
    group.stalled.add(1)
    group.wait(350)
    stuck_ms = watch.links.asked_ms
    group.wait(1_500)
    watch.echo(1, stuck_ms, group.now)
    group.answer(1, ENDS_MS - 20)
    assert group.outcomes[1] == ("right", 100)


def test_what_was_done_after_the_time_was_up_does_not_count(waiting):
    with refused("too_late"):
        waiting.answer(1, ENDS_MS + 1)
    waiting.held_up_count(waiting.right(), waiting.now - 1_000)
    waiting.echo(1)
    assert waiting.outcomes[1] == ("no_answer", 0)
    (remark,) = waiting.remarks(1)
    assert remark.startswith("The connection stalled for about 2 s of the round.")


def test_a_page_that_stays_silent_is_given_up_on_once_and_can_claim_nothing(waiting):
    waiting.wait(LONGEST_STALL_MS - 2_000)
    assert waiting.flow.phase == "results"
    with refused("too_late"):
        waiting.answer(1, READY_MS)
    assert waiting.outcomes[1] == ("no_answer", 0)
    assert "connection was down" in waiting.remarks(1)[0]
    assert not waiting.remarks(2)
    waiting.wait(5_000 + 10_000)
    assert waiting.result.round == 2


def test_a_pause_takes_over_from_the_wait_and_keeps_a_move_made_before_it(waiting):
    waiting.control("pause")
    waiting.answer(1, ENDS_MS - 100)
    waiting.echo(1)
    waiting.wait(1_000)
    assert waiting.flow.phase == "round"
    waiting.control("resume")
    waiting.wait(50)
    assert waiting.outcomes[1] == ("right", 100)


@pytest.mark.parametrize(
    ("stall_ms", "back_ms"), [(0, UNNOTICED_DELAY_MS), (8_000, LONGEST_STALL_MS)]
)
def test_a_claimed_time_is_believed_only_so_far(stall_ms, back_ms):
    group = PulsingClass(speed_points=True)
    group.wait(8_000 - stall_ms)
    group.stalled.add(1)
    group.wait(stall_ms)
    group.answer(1, made_ms=0)
    assert group.view(1).stage.mine.points == 100 + (1_000 + back_ms) // 100


def test_a_skip_waits_for_a_stalled_page_unless_it_is_repeated():
    group = PulsingClass()
    group.stalled.add(1)
    group.wait(1_500)
    group.control("skip")
    group.wait(50)
    group.answer(1, READY_MS + 2_000)
    group.echo(1)
    assert (group.result.reason, group.outcomes[1]) == ("skipped", ("right", 100))

    group.control("skip")
    group.stalled.add(1)
    group.wait(1_500)
    for phase in ("round", "results"):
        group.control("skip")
        group.wait(50)
        assert group.flow.phase == phase


@pytest.mark.parametrize("own_pace", [False, True])
def test_a_count_meant_for_one_problem_never_lands_on_the_next(own_pace):
    group = PulsingClass(own_pace=own_pace)
    group.tap(1, group.right())
    group.stalled.add(1)
    if own_pace:
        group.wait(FEEDBACK_MS)
    else:
        group.control("skip")
        group.wait(1_000)
        group.control("skip")
    began_ms = group.now
    group.wait(2_500)
    for count, at_ms in ((1, -2_000), (2, -1_000), (3, 0), (4, 1_000)):
        group.held_up_count(count, began_ms + at_ms)
    assert group.tries == []
    group.echo(1)
    group.hold(None, 600)
    group.hold(group.right(), 1_000)
    assert group.view(1).stage.mine.points == 100


def test_a_second_count_is_not_spent_before_the_hint_has_been_seen():
    group = PulsingClass()
    group.hold(None, 600)
    group.stalled.add(1)
    began_ms, wrong = group.now, [each for each in range(5) if each != group.right()]
    group.wait(2_500)
    group.held_up_count(wrong[0], began_ms)
    group.held_up_count(wrong[1], began_ms + 1_000)
    assert group.tries == wrong[:1]


def test_the_teacher_sees_a_poor_link_until_a_minute_after_its_stall():
    group = PulsingClass(own_pace=True)

    def poor():
        return [each.poor_link for each in group.view(TEACHER).notes]

    assert poor() == [False, False]
    group.stalled.add(2)
    group.wait(1_000)
    group.echo(2)
    group.wait(POOR_AFTER_STALL_MS - 1_000)
    assert poor() == [False, True]
    group.wait(1_000)
    assert poor() == [False, False]


def test_a_reload_neither_makes_a_link_poor_nor_hides_that_it_is():
    group = PulsingClass(own_pace=True)
    links = group.room.link_watch.links
    group.stalled.add(2)
    group.wait(1_500)
    for seat in (1, 2):
        links.close(seat, group.now)
        links.open(seat, group.now, resumes=False)
        group.echo(seat)
    group.wait(1_000)
    assert links.poor == {2}


@pytest.mark.parametrize("trip_ms", [600, 1_200])
def test_a_link_that_has_become_slow_is_poor_but_not_stalled_for_ever(trip_ms):
    group = PulsingClass(own_pace=True)
    group.stalled.add(1)
    watch, began_ms = group.room.link_watch, group.now

    def echo_slowly(ms):
        for _ in range(ms // 50):
            group.wait(50)
            if (asked_ms := group.now - trip_ms) > began_ms and asked_ms % PULSE_EVERY_MS == 0:
                watch.echo(1, asked_ms, group.now)

    echo_slowly(7_000)
    logged = group.logged(events.Played)
    echo_slowly(3_000)
    assert group.logged(events.Played) == logged
    assert not group.flow.live.is_stalled(1)
    assert watch.links.poor == {1}


def test_a_pulse_that_overtook_the_welcome_is_no_sign_of_a_stall():
    links = SeatLinks()
    links.open(1, 0, resumes=False)
    links.ask(10)
    links.note_welcome(1)
    links.echo(1, None, 50)
    assert links.stalled_since_ms(1, 4_000) is None


def test_a_pupil_who_has_left_is_not_said_to_have_lost_their_connection():
    group = PulsingClass()
    group.send(1, Leave())
    group.stalled.add(1)
    group.wait(10_000)
    assert group.remarks(1) == []


def test_reconnecting_in_a_loop_logs_at_most_one_stall_in_a_pulse():
    group = PulsingClass()
    for _ in range(100):
        group.room.link_watch.links.open(1, group.now, resumes=True)
        group.echo(1)
    states = [each.move["state"] for each in group.logged(events.Played)]
    assert states == ["stalled", "caught_up", "stalled"]
