"""The built controller and hub in the emulator."""

import ast

import numpy as np
import pytest

from firmware.build import hex_running
from firmware.radio_link.events import Button, Gesture, HubSeen, MicrobitSeen
from game_rules.microbit.inputs import Choice, Tilt
from game_rules.microbit.orders import Cue, Icon, Mode, Order
from lab.gestures.recordings import read_recordings
from tests.support.emulator.bench import Bench
from tests.support.emulator.host import Host
from tests.support.emulator.recordings import real_gestures, remember

PAPER = ["#####", "#...#", "#...#", "#...#", "#####"]
ROCK = [".....", ".###.", ".#.#.", ".###.", "....."]
TEN = ["#.###", "#.#.#", "#.#.#", "#.#.#", "#.###"]

# Notes when each sample is taken, and says when training starts and ends.
WATCHED = """
plain_learn, plain_step, stamps = Controller.learn, Controller.step, []

def watched_learn(self, counts):
    print("training")
    plain_learn(self, counts)
    print("trained")

def watched_step(self, sample, now_ms):
    if len(stamps) < 400 and self.link.mode == THROW:
        stamps.append(now_ms)
    plain_step(self, sample, now_ms)
    if len(stamps) == 400 and self.link.mode == IDLE:
        print("stamps", stamps, "# end")

Controller.learn = watched_learn
Controller.step = watched_step
run_controller(7, 1)
"""


@pytest.fixture
def bench():
    return Bench()


@pytest.mark.long
def test_a_pupil_trains_a_board_that_still_knows_them_after_power_off(bench, real_data):
    taught, unseen = real_gestures(real_data)
    pupil = bench.add("controller")
    bench.train(pupil, taught)
    pupil.power_cycle()
    assert bench.run(5, pupil.is_ready)
    bench.pick_up(pupil, unseen[1][0])
    pupil.start_playing(unseen[1][0])
    bench.run(1.6)
    assert pupil.leds() == PAPER

    host = Host(bench, usb=bench.add("hub"))
    bench.run(0.6)
    board = host.claim(pupil)
    assert host.seen(HubSeen) == [HubSeen("usb", 7, 1)]
    assert host.state(board) == MicrobitSeen(board, "connected", None, "trained", -55, "usb")
    host.link.tell(board, Order(Mode.THROW))
    for takes in unseen[::2]:
        bench.pick_up(pupil, takes[1])
        bench.play(pupil, takes[1])
    assert [gesture.choice for gesture in host.seen(Gesture)] == [Choice.FIRST, Choice.THIRD]
    assert all(450 < gesture.age_ms < 800 for gesture in host.seen(Gesture))


def test_a_pupil_who_can_only_tilt_and_hold_plays(bench):
    left, right, towards = [(-600, 0, -800)], [(600, 0, -800)], [(0, 600, -800)]
    pupil = bench.add("controller")
    remember(pupil, [12 * [pose] for pose in (left, right, towards)])
    host = Host(bench, cable=pupil)
    host.link.tell(host.claim(pupil), Order(Mode.PICK))
    pupil.start_playing(right)
    bench.run(3)
    assert [gesture.choice for gesture in host.seen(Gesture)] == [Choice.SECOND]
    assert host.seen(Gesture)[0].age_ms < 100


def test_an_untrained_board_on_a_cable_plays_every_mode(bench):
    pupil = bench.add("controller")
    host = Host(bench, browser=pupil)
    board = host.claim(pupil)
    assert host.state(board) == MicrobitSeen(board, "connected", None, "untrained", None, "browser")
    bench.press(pupil, "B")

    host.link.tell(board, Order(Mode.PICK, 10))
    bench.run(0.1)
    assert pupil.leds() == TEN
    for buttons in ("A", "B", "AB"):
        bench.press(pupil, buttons)
    assert [press.choice for press in host.seen(Button)] == list(Choice)

    host.link.tell(board, Order(Mode.THROW, cue=Cue(host.now_ms + 200, host.now_ms + 400)))
    lit = []
    for wait_s in (0.1, 0.2, 0.2):
        bench.run(wait_s)
        lit.append("".join(pupil.leds()).count("#"))
    assert lit == [4, 8, 25]

    host.link.tell(board, Order(Mode.BRUSH))
    pupil.start_playing([(512, -256, -800)])
    pupil.held.add("A")
    bench.run(0.4)
    tilt = host.seen(Tilt)[-1]
    assert (tilt.x_g, tilt.y_g) == pytest.approx((0.512, -0.256), abs=0.02)
    assert (tilt.a_held, tilt.b_held) == (True, False)
    assert pupil.leds() == [".....", "....#", ".....", ".....", "....."]
    pupil.held.clear()
    bench.run(0.1)

    host.link.tell(board, Order(show=Icon.HAPPY))
    host.link.claim(board, host.now_ms, retrain=True)
    bench.run(0.3)
    assert (host.state(board).learning, pupil.leds()) == ("training", ROCK)


def test_a_button_held_across_a_change_of_order_counts_for_nothing(bench):
    pupil = bench.add("controller")
    host = Host(bench, cable=pupil)
    board = host.claim(pupil)

    def hold_a_across(before, after, seconds, **options):
        host.link.tell(board, before)
        bench.run(0.1)
        pupil.held.add("A")
        bench.run(0.1)
        host.link.tell(board, after)
        host.link.claim(board, host.now_ms, **options)
        bench.press(pupil, "A", seconds)
        return host.state(board).learning, len(host.seen(Button))

    assert hold_a_across(Order(Mode.BRUSH), Order(), 1.6) == ("untrained", 0)
    assert hold_a_across(Order(Mode.THROW), Order(), 1.6) == ("untrained", 0)
    assert hold_a_across(Order(Mode.BRUSH), Order(Mode.PICK), 0.1) == ("untrained", 0)
    # A quick second press is under way when the first one's number is shown.
    assert hold_a_across(Order(Mode.PICK, 1), Order(Mode.PICK, 0), 0.1) == ("untrained", 1)
    assert hold_a_across(Order(), Order(), 1.6, retrain=True) == ("training", 1)


@pytest.mark.long
def test_the_class_next_door_hears_nothing(bench):
    radios = {"ours": (7, 1), "other_group": (7, 2), "other_channel": (8, 1)}
    host = Host(bench, **{pipe: bench.add("hub", radio) for pipe, radio in radios.items()})
    bench.add("controller")
    pipes = set()
    bench.after_each_step.append(
        lambda: pipes.update(state.pipe for state in host.link.microbits())
    )
    bench.run(3)
    assert len(host.seen(HubSeen)) == 3
    assert pipes == {"ours"}


@pytest.mark.parametrize(
    ("cycles", "gap_under_ms"), [(1, 40), pytest.param(2, 60, marks=pytest.mark.long)]
)
def test_training_is_cheap_and_sampling_holds_its_rate(bench, real_data, cycles, gap_under_ms):
    """With the most examples that a board holds, and the longest gestures in the data.

    At half speed a sample can be missed, depending on the moment at which a gesture ends.
    """
    recordings = read_recordings(real_data / "motion" / "gestures.jsonl.gz")
    gestures = [
        [each.at_50_hz() for each in recordings if each.label == label][:13]
        for label in ("shake lr", "Shake horizontal", "m")
    ]
    watched = hex_running("controller", WATCHED)
    pupil = bench.add(hex_text=watched, cycles_per_instruction=cycles, every_interrupt=True)
    remember(pupil, [takes[:12] for takes in gestures])
    pupil.read_until("training")
    before = pupil.chip.instructions
    pupil.read_until("trained")
    instructions = pupil.chip.instructions - before

    host = Host(bench, cable=pupil)
    board = host.claim(pupil)
    host.link.tell(board, Order(Mode.THROW))
    for takes in gestures:
        bench.play(pupil, takes[0])
    bench.run(0.5)
    host.link.tell(board, Order())
    bench.run(0.01)
    stamps = ast.literal_eval(pupil.read_until("# end").partition("stamps ")[2].splitlines()[0])
    gap_ms = np.diff(stamps).max()
    rate_hz = 399_000 / (stamps[-1] - stamps[0])
    print(f"{instructions:,} instructions; {rate_hz:.2f} Hz; longest gap {gap_ms} ms")
    assert len(host.seen(Gesture)) == 3
    assert instructions <= 55_000_000
    assert rate_hz == pytest.approx(50, abs=0.3)
    assert gap_ms < gap_under_ms


@pytest.mark.long
@pytest.mark.timeout(600)
def test_a_full_board_can_be_retrained_again_and_again(bench, real_data):
    taught, unseen = real_gestures(real_data)
    pupil = bench.add("controller")
    host = Host(bench, cable=pupil)
    board = host.claim(pupil)
    for turn in range(3):
        host.link.tell(board, Order())
        bench.run(0.2)
        bench.train(pupil, [4 * takes for takes in taught[turn:] + taught[:turn]])
        host.link.tell(board, Order(Mode.THROW))
        bench.pick_up(pupil, unseen[0][0])
        bench.play(pupil, unseen[0][0])
    host.link.tell(board, Order())
    bench.run(0.2)
    for seconds in (1.6, 0.08):
        bench.press(pupil, "A", seconds)
    bench.run(0.3)
    bench.play(pupil, taught[0][0])
    bench.press(pupil, "A", 1.6)  # Giving up keeps what it knew.
    host.link.tell(board, Order(Mode.THROW))
    bench.pick_up(pupil, taught[2][0])
    bench.play(pupil, taught[2][0])
    assert [gesture.choice for gesture in host.seen(Gesture)] == [0, 2, 1, 0]


@pytest.mark.long
@pytest.mark.parametrize(
    ("changes", "learning"),
    [(0, "trained"), (1, "untrained"), (164, "untrained"), (165, "trained")],
)
def test_a_power_cut_while_saving(bench, real_data, changes, learning):
    taught, _ = real_gestures(real_data)
    pupil = bench.add("controller")
    remember(pupil, taught)
    assert bench.run(5, pupil.is_ready)
    pupil.flash_controller.changes_until_power_cut = changes
    bench.train(pupil, taught[::-1])
    pupil.power_cycle()
    host = Host(bench, cable=pupil)
    assert host.state(host.claim(pupil)).learning == learning


@pytest.mark.long
@pytest.mark.parametrize("kind", ["controller", "hub"])
def test_a_board_left_on_for_weeks_restarts_and_still_speaks(bench, kind):
    board = bench.add(kind)
    assert bench.run(5, board.is_ready)
    board.set_clock(2**30 - 2000)
    bench.run(4)
    board.read()
    bench.run(1.5)
    assert b"~" in board.read()


@pytest.mark.long
def test_junk_stops_neither_board(bench):
    pupil, hub = bench.add("controller"), bench.add("hub")
    host = Host(bench, usb=hub)
    board = host.claim(pupil)
    rng = np.random.default_rng(0)
    lines = [
        b"\3",
        b"~",
        b"~0000",
        b"~-10000",
        b"~0x000000",
        b"~fffff000e",
        b"~\xff\xfe0000",
        b"x" * 300,
    ]
    for line in lines + [rng.bytes(size) for size in range(60)]:
        for each in (pupil, hub):
            each.write(line + b"\n")
            each.radio.hear(each.radio.settings, line[:1] + bytes.fromhex(board)[:4] + line[5:])
            each.radio.hear(each.radio.settings, line[:48])
        bench.run(0.05)
    host.link.tell(board, Order(Mode.PICK))
    bench.run(0.5)
    bench.press(pupil, "A")
    assert len(host.seen(Button)) == 1
