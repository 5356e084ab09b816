"""The firmware's learner, with its kernels in NumPy."""

import numpy as np
import pytest

from lab.gestures.microbit import SensedRecording, TrainedMicrobit
from lab.gestures.recordings import Recording, read_recordings
from lab.gestures.trials import baseline_trials
from tests.lab.gestures.waves import wave


def take(samples):
    return SensedRecording(Recording(samples=samples))


@pytest.mark.parametrize(("size_mg", "tremor_mg"), [(80, 2), (500, 15), (6000, 15)])
def test_small_and_large_movements_are_learned_and_fire_once(size_mg, tremor_mg):
    def made(axis, seed, samples=30):
        rest = wave(None, seed, tremor_mg=tremor_mg)
        return take(2 * rest + wave(axis, seed, size_mg, samples, tremor_mg) + rest)

    board = TrainedMicrobit(
        {name: [made(n, seed) for seed in range(3)] for n, name in enumerate("xyz")}
    )
    for axis, name in enumerate("xyz"):
        assert [board.fired(made(axis, 9, samples)) for samples in (24, 38)] == [[name]] * 2


def test_what_was_not_taught_has_a_best_match_but_does_not_fire():
    board = TrainedMicrobit({"x": [take(wave(0, seed)) for seed in range(3)]})
    for other in (wave(1, 0), wave(0, 0, size_mg=60), wave(0, 0) * 20):
        assert (board.best_match(take(other)), board.fired(take(other))) == ("x", [])


def held(*degrees, seconds=2.6):
    """Tilts to each angle in turn, and stays there."""
    stays = np.repeat(np.radians(degrees), round(50 * seconds))
    angles = np.convolve(np.pad(stays, 10, "edge"), np.ones(21) / 21, "valid")
    gravity = 1000 * np.stack([np.sin(angles), 0 * angles, -np.cos(angles)], axis=1)
    return np.random.default_rng(0).normal(gravity, 3).tolist()


@pytest.fixture(scope="module")
def posed():
    tilts = {"left": -40, "right": 40, "rest": 0}
    poses = {name: [take(held(at + off)) for off in (-2, 0, 2)] for name, at in tilts.items()}
    return TrainedMicrobit(poses | {"y": [take(wave(1, seed)) for seed in range(3)]})


@pytest.mark.parametrize(
    ("samples", "fired"),
    [
        (held(0, 43, seconds=20), ["right"]),
        (held(0, -40, 0, -40, 40), ["left", "left", "right"]),
        (held(40, 46, 34, 40), ["right"]),
        (held(0, 20, 80), []),
        (held(0, 0, 40, 0, -40, 0, seconds=1.5), []),
        (held(0) + wave(1, 9) + held(0), ["y"]),
    ],
    ids=["once", "again", "wobbling", "untaught", "in passing", "movement"],
)
def test_a_pose_fires_when_the_board_comes_to_rest_in_it(posed, samples, fired):
    assert posed.fired(take(samples)) == fired


def test_one_example_with_no_movement_makes_neither_stillness_nor_trembling_fire():
    board = TrainedMicrobit({"x": [take(wave(axis, 0, tremor_mg=8)) for axis in (0, 0, None)]})
    trembling = take(held(0) + wave(None, 1, tremor_mg=14) + held(0))
    assert any(strength for _, strength in trembling.movements)
    assert (board.fired(trembling), board.fired(take(wave(0, 1)))) == ([], ["x"])


def test_real_people_are_recognised_and_everyday_movement_is_not(real_data):
    """The first of each person's trials. The long test of the command runs them all."""
    gestures, everyday = (
        [
            SensedRecording(each)
            for each in read_recordings(real_data / "motion" / f"{name}.jsonl.gz")
        ]
        for name in ("gestures", "everyday")
    )
    trials = [t for t in baseline_trials(gestures) if t.seed == 0 and t.examples_each == "5"]
    right, false_events = [], 0
    for trial in trials:
        board = TrainedMicrobit(trial.examples)
        right += [board.fired(each) == [each.label] for each in trial.tests if not each.is_pose]
        false_events += sum(len(board.fired(each)) for each in everyday)
    minutes = len(trials) * sum(len(each.recording.samples) for each in everyday) / 3000
    assert len(trials) == 6
    assert sum(right) / len(right) >= 0.9
    assert false_events / minutes <= 0.5
