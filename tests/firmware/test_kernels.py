"""One script runs on an emulated board and on the NumPy versions, and they must print the same."""

import ast
import math
from array import array

import numpy as np
import pytest

from firmware.build import hex_running
from firmware.hosted import HostedFirmware
from lab.gestures.microbit import NUMPY_KERNELS
from tests.support.emulator.board import Board

SCRIPT = """
def movement_of(motion, kind, size):
    for tick in range(130):
        phase = (tick - 20) * (0.2 + 0.15 * kind)
        swing = int(size * sin(phase)) if 20 < tick < 60 + size % 17 else 0
        samples = (swing, 90, -990), (-200, swing, swing - 900), (swing, -swing, 0)
        found = motion.feed(samples[kind])
        if found and found[1] > 60:
            result = found[0]
    return result

def script(given):
    learner = Learner(3)
    motions = [Motion() for kind in range(3)]
    made = [[movement_of(motions[k], k, size) for size in (400, 3900, 900)] for k in range(3)]
    for _ in learner.train([3, 3, 3], given):
        pass
    probe = bytes(index * 37 % 256 for index in range(72))
    probes = probe, given[72:144], probe[:8] + given[584:]
    print((
        [list(movement) for some in made for movement in some],
        learner.reaches,
        [learner.opinions(each) for each in probes],
        list(learner.network.second_weights),
    ), "# end")
"""


def test_the_numpy_kernels_describe_measure_and_learn_as_the_emulated_kernels_do():
    rng = np.random.default_rng(0)
    examples = np.repeat(rng.integers(40, 215, (3, 72)), 3, axis=0) + rng.integers(-30, 30, (9, 72))
    script = f"{SCRIPT}script({bytes(examples.ravel().tolist())!r})"
    hosted, printed = HostedFirmware(NUMPY_KERNELS), []
    names = vars(hosted.module("motion")) | vars(hosted.module("learner"))
    exec(script, names | {"sin": math.sin, "print": lambda value, _: printed.append(value)})
    board = Board(hex_running("controller", "from math import sin\n" + script))
    movements, reaches, opinions, weights = ast.literal_eval(board.read_until("# end"))

    (twin_movements, twin_reaches, twin_opinions, twin_weights) = printed[0]
    # A board's floats are single precision, so a byte may round the other way.
    assert np.abs(np.subtract(movements, twin_movements)).max() <= 1
    assert reaches == twin_reaches
    for (distances, chances), (twin_distances, twin_chances) in zip(
        opinions, twin_opinions, strict=True
    ):
        assert distances == twin_distances
        assert chances == pytest.approx(twin_chances, abs=1e-3)
    assert weights == pytest.approx(twin_weights, abs=1e-3)


def test_the_classic_worked_example():
    network = HostedFirmware(NUMPY_KERNELS).module("network").Network(96, 24, 4)
    network.forget()
    network.hidden[0] = 2
    network.second_weights[25], network.second_weights[50] = 0.6, 0.2
    network.correct([0.1, 0.6, 0.2, 0.1], 1, 0.02)
    assert network.second_weights[25:51:25] == pytest.approx(array("f", [0.616, 0.192]))


def test_a_step_follows_the_gradient():
    network = HostedFirmware(NUMPY_KERNELS).module("network").Network(5, 6, 3)
    network.forget()
    network.inputs[:5] = array("f", [0.5, -1, 0.25, 2, -0.75])
    slopes = []
    for index, weight in enumerate(network.first_weights):
        scores = []
        for change in (0.01, -0.01):
            network.first_weights[index] = weight + change
            scores.append(math.log(network.predict()[2]))
        network.first_weights[index] = weight
        slopes.append((scores[0] - scores[1]) / 0.02)
    before = np.array(network.first_weights)
    network.correct(network.predict(), 2, 1)
    assert np.abs(slopes).max() > 0.1
    assert network.first_weights - before == pytest.approx(slopes, abs=0.01)
