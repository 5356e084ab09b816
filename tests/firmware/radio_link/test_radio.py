"""The host's side, talking to the firmware's own link code."""

import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware.radio_link.events import (
    Button,
    Gesture,
    HubSeen,
    HubSilent,
    MicrobitSeen,
    OtherFirmware,
)
from firmware.radio_link.lines import encode_line
from firmware.radio_link.ports import is_v1_microbit
from firmware.radio_link.radio import Radio
from game_rules.microbit.inputs import Choice, Tilt
from game_rules.microbit.orders import Cue, Icon, Mode, Order
from tests.firmware.classroom import Classroom

ROCK, BUTTON_B = 1, 5


@pytest.fixture
def room():
    room = Classroom(2)
    room.claim_all()
    room.events.clear()
    return room


@pytest.fixture
def link():
    return Radio(bytes(32))


def act(room, code=ROCK):
    pupil = room.pupils[0]
    pupil.link.tell(code, pupil.clock_ms)
    room.run(300)


def hello(public_key, nonce):
    return b"H\1\0" + struct.pack("<I", nonce) + public_key


def test_an_unclaimed_board_is_listed_affects_nothing_and_goes_when_silent():
    room = Classroom(1)
    act(room)
    room.run(3000)
    ((_, seen),) = room.events
    assert seen == MicrobitSeen(
        room.pupils[0].id, "unclaimed", seen.pattern, "untrained", -60, "usb"
    )
    room.loss = 1
    room.run(7000)
    assert room.link.microbits() == []


def test_events_keep_their_order_past_the_end_of_the_sequence_numbers(room):
    pupil = room.pupils[0]
    for _ in range(90):
        for code in (1, 2, BUTTON_B):
            pupil.link.tell(code, pupil.clock_ms)
        room.run(250)
    played = [(type(event), event.choice) for _, event in room.events]
    assert played == [(Gesture, 0), (Gesture, 1), (Button, Choice.SECOND)] * 90


def test_a_cue_is_put_on_the_boards_own_clock(room):
    pupil = room.pupils[0]
    pupil.switch_on()
    room.run(2000)
    room.link.tell(pupil.id, Order(Mode.THROW, 10, Cue(room.now_ms + 900, room.now_ms + 1600)))
    room.run(200)
    assert (pupil.link.mode, pupil.link.glyph) == (Mode.THROW, Icon.TEN)
    assert pupil.link.cue_ms - pupil.clock_ms == pytest.approx(700, abs=20)
    assert pupil.link.cue_length_ms == 700


def test_tilt_is_streamed_only_to_a_brush(room):
    pupil = room.pupils[0]
    pupil.flags = 4
    room.run(3000)
    assert not room.seen(Tilt)
    room.link.tell(pupil.id, Order(Mode.BRUSH))
    room.run(1000)
    assert len(room.seen(Tilt)) > 7
    assert set(room.seen(Tilt)) == {Tilt(pupil.id, 0.16, -0.32, a_held=True, b_held=False)}


def test_an_idle_board_costs_a_line_every_two_seconds(room):
    room.lines.clear()
    room.run(20_000)
    assert len(room.lines) == pytest.approx(2 * 10, abs=2)


def test_a_silent_board_is_away_and_returns_by_itself(room):
    room.loss = 1
    room.run(9000)
    assert [state.presence for state in room.seen(MicrobitSeen)] == ["away", "away"]
    room.loss = 0
    assert room.run(3000, room.all_connected)


def test_a_released_board_shows_a_new_pattern_and_can_be_claimed_again(room):
    pupil = room.pupils[0]
    nonce = pupil.link.nonce
    room.link.release(pupil.id)
    act(room)
    assert pupil.link.nonce != nonce
    assert [state.presence for _, state in room.events] == ["unclaimed"]
    room.claim_all()
    assert not room.seen(Gesture)


def test_repeating_everything_ever_sent_plays_nothing_and_disturbs_nothing(room):
    act(room)
    room.pupils[0].switch_on()
    room.run(2000)
    act(room)
    room.link.tell(room.pupils[0].id, Order(Mode.PICK, "C"))
    room.run(200)
    room.events.clear()
    for packet in list(room.overheard):
        room.transmit(None, packet)
        room.run(20)
    for line in list(room.lines):
        room.read("usb", line)
    assert room.events == []
    assert room.pupils[0].link.glyph == ord("C")
    act(room)
    assert len(room.seen(Gesture)) == 1


def test_a_report_with_any_bit_changed_is_ignored(room):
    pupil = room.pupils[0]
    pupil.link.tell(ROCK, pupil.clock_ms)
    packet = pupil.link.packet(pupil.clock_ms, 0, 0, 0)
    for bit in range(8 * len(packet)):
        changed = (int.from_bytes(packet) ^ 1 << bit).to_bytes(len(packet))
        room.read("usb", encode_line(changed + b"\0"))
    assert not room.seen(Gesture)
    room.read("usb", encode_line(packet + b"\0"))
    assert len(room.seen(Gesture)) == 1


def test_no_byte_of_a_report_gives_the_throw_away(room):
    link = room.pupils[0].link
    link.tell(ROCK, 0)
    bodies = [link.packet(now_ms, 0, 0, 0)[5:] for now_ms in range(100)]
    assert min(len(set(column)) for column in zip(*bodies, strict=True)) > 60


def test_a_classmate_cannot_sign_for_another_board(room):
    victim, cheat = room.pupils
    cheat.link.address = victim.link.address
    cheat.link.tell(ROCK, cheat.clock_ms)
    room.run(1000)
    assert not room.seen(Gesture)


def test_a_board_obeys_no_order_under_another_key(room):
    victim, other = room.pupils
    room.link.tell(other.id, Order(Mode.BRUSH))
    room.run(200)
    order = next(
        packet for packet in reversed(room.overheard) if packet[:5] == b"O" + other.link.address
    )
    victim.link.counter = 0
    victim.link.hear(b"O" + victim.link.address + order[5:], victim.clock_ms)
    assert victim.link.mode == Mode.IDLE


def test_copying_a_pattern_makes_it_ambiguous_even_with_forged_hellos():
    room = Classroom(2)
    room.run(2000)
    victim, cheat = room.pupils
    pattern = next(state.pattern for state in room.link.microbits() if state.microbit == victim.id)
    cheat.link.nonce = victim.link.nonce
    room.run(2000)
    room.read("usb", encode_line(hello(victim.link.public_key, victim.link.nonce + 1) + b"\0"))
    assert set(room.link.showing(pattern)) == {victim.id, cheat.id}


def test_repeating_a_classmates_old_hello_does_not_keep_them_from_joining():
    room = Classroom(1)
    (victim,) = room.pupils
    room.run(1000)
    old_hello, hear = room.lines[-1], victim.link.hear
    victim.link.leave()

    def hear_while_the_cheat_repeats(packet, now_ms):
        room.read("usb", old_hello)  # A board takes a second or so to work out its key.
        hear(packet, now_ms)

    victim.link.hear = hear_while_the_cheat_repeats
    room.link.claim(victim.id, room.now_ms)
    assert room.run(3000, room.all_connected)


@pytest.mark.parametrize(("held_ms", "ages_ms"), [(1500, [1500]), (5500, [])])
def test_a_line_that_a_broker_held_up_shows_its_age_or_is_dropped(room, held_ms, ages_ms):
    pupil = room.pupils[0]
    pupil.link.tell(ROCK, pupil.clock_ms)
    line = encode_line(pupil.link.packet(pupil.clock_ms, 0, 0, 0) + b"\0")
    events = room.link.receive("usb", line, room.now_ms + held_ms)
    assert [event.age_ms for event in events] == pytest.approx(ages_ms, abs=20)


def test_a_slow_clock_does_not_make_events_old(room):
    pupil = room.pupils[0]
    for _ in range(200):
        room.run(100)
        pupil._started_ms += 20
    room.link.tell(pupil.id, Order(Mode.THROW))
    room.run(100)
    act(room)
    assert room.seen(Gesture)[0].age_ms < 100


def test_a_hub_is_announced_once(link):
    beacon = encode_line(b"B\1\7\x2a\0")
    assert link.receive("usb", beacon, 0) + link.receive("usb", beacon, 1) == [
        HubSeen("usb", 7, 42)
    ]
    link.close("usb")
    assert (link.hubs(), link.deadline_ms) == ([], None)


def test_a_hub_that_falls_silent_is_reported_once_and_may_return(link):
    beacon = encode_line(b"B\1\7\x2a\0")
    link.receive("usb", beacon, 0)
    assert link.advance(2500) == []
    assert link.deadline_ms < 4000  # The teacher's panel takes most of a second to ask.
    assert link.advance(link.deadline_ms) == [HubSilent("usb")]
    assert (link.hubs(), link.deadline_ms) == ([], None)
    assert link.receive("usb", beacon, 9000) == [HubSeen("usb", 7, 42)]


def test_other_firmware_is_named(link):
    link.open("usb", 0)
    assert link.receive("usb", "MicroPython v1.18 on 2023-10-30", 10) == []
    assert link.advance(link.deadline_ms) == [OtherFirmware("usb", "not_handplay")]
    newer = link.receive("usb", encode_line(b"H\2 anything\0"), 7000)
    assert newer == [OtherFirmware("usb", "other_version")]
    assert [is_v1_microbit(serial + "0" * 44) for serial in ("9901", "9904")] == [True, False]


def test_a_key_that_no_board_could_hold_is_not_listed(link):
    assert link.receive("usb", encode_line(hello(bytes(32), 1) + b"\0"), 0) == []


@pytest.mark.parametrize("glyph", ["AB", "", "é", 11, -1])
def test_what_a_board_cannot_show_is_refused(glyph):
    with pytest.raises(ValueError, match="cannot show"):
        Order(show=glyph)


_PACKETS = st.tuples(st.sampled_from([b"B\1", b"H\1", b"R", b""]), st.binary(max_size=40))
_SIZED = st.binary(min_size=38, max_size=38).map(b"H\1".__add__)


@given(st.lists(st.text() | (_PACKETS.map(b"".join) | _SIZED).map(encode_line)))
def test_no_line_raises_or_plays(lines):
    link = Radio(bytes(32))
    for now_ms, line in enumerate(lines):
        for event in link.receive("usb", line, now_ms):
            assert isinstance(event, MicrobitSeen | HubSeen | OtherFirmware)
            if isinstance(event, MicrobitSeen):
                link.claim(event.microbit, now_ms)
        link.lines_to_write(now_ms)
