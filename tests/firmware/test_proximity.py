"""The emulator has no light sensor, so the program is handed scripted readings in its place."""

import numpy as np

from firmware.build import hex_running
from lab.teaching.proximity import proximity_hex
from tests.support.emulator.board import Board

ROOM = 180


def light_levels(movements):
    """A hand that rests, then moves at its own speed to its own height, for each letter."""
    rng, darkness, levels = np.random.default_rng(0), 0, [ROOM, ROOM]
    for letter in movements:
        target = rng.uniform(0.7, 0.95) if letter == "C" else rng.uniform(0, 0.15)
        path = [darkness] * 4 + np.linspace(darkness, target, rng.integers(3, 6)).tolist()
        levels += [round(ROOM * (1 - each)) for each in path]
        darkness = target
    return levels


def test_the_board_learns_from_its_own_readings():
    levels = light_levels("CA" * 5 + "CACA")
    # Waiting is cut out too: it is most of what the emulator would spend its time on.
    start = f"sleep = abs\nlevels = {levels}\nrun_proximity(lambda: levels.pop(0))"
    board, said = Board(hex_running("proximity", start)), b""
    while b"IndexError" not in said and board.seconds < 10:
        board.run(0.1)
        said += board.read()
    words = [line.split()[:2] for line in said.decode(errors="replace").splitlines()]
    assert "".join(line[1] for line in words if line[:1] == ["example"]) == "CA" * 5
    assert "".join(line[1] for line in words if line[:1] == ["answer"]) == "CACA"


def test_the_shipped_hex_boots_and_waits_for_light():
    board = Board(proximity_hex())
    board.run(0.8)
    assert board.leds() == [".....", "##.##", ".....", ".###.", "....."]
    assert b"Error" not in board.read()
