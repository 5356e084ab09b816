"""A whole class on a simulated channel. Run with -s for the figures."""

from collections import Counter

import numpy as np
import pytest

from firmware.radio_link.events import Gesture, MicrobitSeen
from game_rules.microbit.inputs import Tilt
from game_rules.microbit.orders import Cue, Icon, Mode, Order
from tests.firmware.classroom import Classroom

ROUND_MS = 2500


@pytest.fixture
def room():
    room = Classroom(30, loss=0.2)
    room.claim_all()
    return room


def throw_at_once(room):
    """A whole round: a cue, thirty throws in the same instant, and thirty results."""
    started_ms, first_event = room.now_ms, len(room.events)
    for pupil in room.pupils:
        room.link.tell(pupil.id, Order(Mode.THROW, cue=Cue(started_ms + 600, started_ms + 1300)))
    room.run(1300)
    cued = sum(pupil.link.mode == Mode.THROW and not pupil.link.glyph for pupil in room.pupils)
    thrown = {pupil.id: room.rng.randrange(3) for pupil in room.pupils}
    for pupil in room.pupils:
        pupil.link.tell(1 + thrown[pupil.id], pupil.clock_ms)
    room.run(700)
    for pupil in room.pupils:
        room.link.tell(pupil.id, Order(Mode.THROW, Icon.HAPPY))
    room.run(ROUND_MS - 1000)
    arrivals = [
        (at_ms - started_ms - 1300, event)
        for at_ms, event in room.events[first_event:]
        if isinstance(event, Gesture)
    ]
    assert all(event.choice == thrown[event.microbit] for _, event in arrivals)
    return arrivals, cued


@pytest.mark.timeout(600)
@pytest.mark.parametrize("rounds", [35, pytest.param(1000, marks=pytest.mark.long)])
def test_thirty_throws_at_once_arrive_once_each_with_their_age(room, rounds):
    played = [throw_at_once(room) for _ in range(rounds)]
    arrivals = [arrival for each, _ in played for arrival in each]
    delays_ms = np.array([delay_ms for delay_ms, _ in arrivals])
    errors_ms = np.abs(delays_ms - [event.age_ms for _, event in arrivals])
    print(
        f"{len(arrivals)} of {30 * rounds} events, {room.collisions} packets collided;",
        f"delay at 50, 99, 99.9, 100%: {np.percentile(delays_ms, [50, 99, 99.9, 100]).round()} ms;",
        f"within 700 ms: {(delays_ms <= 700).mean():.2%}; age off by {errors_ms.max():.0f} ms;",
        f"cued in time: {sum(cued for _, cued in played)}",
    )
    assert room.collisions > rounds
    assert len(arrivals) >= 0.999 * 30 * rounds
    assert all(len({event.microbit for _, event in each}) == len(each) for each, _ in played)
    assert errors_ms.max() < 50 < delays_ms.max()
    assert room.hub.overflowed_bytes == 0


def test_thirty_boards_are_found_by_their_patterns_and_claimed_in_seconds():
    room = Classroom(30, loss=0.2)
    assert room.run(10_000, lambda: len(room.link.microbits()) == 30)
    for state in room.link.microbits():
        assert state.microbit in room.link.showing(state.pattern)
        room.link.claim(state.microbit, room.now_ms)
    assert room.run(15_000, room.all_connected)
    print(f"All claimed {room.now_ms / 1000:.1f} s after they were switched on.")


def test_eight_artists_each_get_a_steady_brush(room):
    for pupil in room.pupils[:8]:
        room.link.tell(pupil.id, Order(Mode.BRUSH))
    room.run(1000)
    room.events.clear()
    room.run(20_000)
    per_second = [n / 20 for n in Counter(tilt.microbit for tilt in room.seen(Tilt)).values()]
    print(f"Tilts a second: {min(per_second):.1f} to {max(per_second):.1f}")
    assert len(per_second) == 8
    assert min(per_second) > 6
    assert not room.seen(MicrobitSeen)


@pytest.mark.parametrize("gap_ms", [1000, 20_000])
def test_unplugging_the_hub_loses_no_seat(room, gap_ms):
    room.link.close("usb")
    room.hub.pipe = None
    room.run(gap_ms)
    room.hub.pipe = "another socket"
    room.run(12_000)
    assert room.all_connected()
    assert len(throw_at_once(room)[0]) == 30


def test_a_restarted_server_needs_only_the_ids_and_believes_no_old_line(room):
    throw_at_once(room)
    old_lines = list(room.lines)
    room.restart_server()
    room.events.clear()
    for pupil in room.pupils:
        room.link.claim(pupil.id, room.now_ms)
    for line in old_lines:
        room.read("usb", line)
    restarted_ms = room.now_ms
    assert room.run(25_000, room.all_connected)
    print(f"All back {(room.now_ms - restarted_ms) / 1000:.1f} s after the restart.")
    assert not room.seen(Gesture)
    assert len(throw_at_once(room)[0]) == 30
