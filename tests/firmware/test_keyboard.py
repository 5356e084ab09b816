import pytest

from lab.gestures.recordings import read_recordings
from tests.support.emulator.bench import Bench

RIGHT_ARROW, LEFT_ARROW = bytes.fromhex("e074 e0f074"), bytes.fromhex("e06b e0f06b")
REST = [(0, 0, -1000)] * 32


def test_the_keyboard_counts_recordings_even_as_its_clock_wraps():
    bench = Bench()
    board = bench.add("keyboard")
    bench.run(1.2)
    board.set_clock(2**30 - 200)
    for buttons in "AABA":
        bench.press(board, buttons)
    assert board.leds() == ["###..", *["....."] * 4]
    assert board.read() == b""


@pytest.mark.long
def test_the_keyboard_learns_and_types_arrow_keys(real_data):
    recordings = read_recordings(real_data / "motion" / "gestures.jsonl.gz")
    # In the places of rest, right, left and shake.
    labels = ("Still up", "Shake horizontal", "Shake Vertical", "Circle")
    gestures = [[r.at_50_hz() for r in recordings if r.label == label] for label in labels]
    bench = Bench()
    board = bench.add("keyboard")
    bench.run(1.2)
    for takes in gestures:
        for samples in takes[:12]:
            board.start_playing(samples)
            bench.run(0.8)
            bench.press(board, "A")
        bench.press(board, "B")
    board.start_playing(REST)
    before = board.chip.instructions
    assert bench.run(20, lambda: board.chip.now_us - board.chip.slept_us < 5000)
    print(f"Classic training took {board.chip.instructions - before:,} instructions.")
    for takes, key in zip(gestures, (b"", RIGHT_ARROW, LEFT_ARROW), strict=False):
        board.start_playing(takes[12])
        bench.run(0.9)
        board.read()
        bench.run(0.8)
        assert board.read() == 4 * key
