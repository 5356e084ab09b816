"""The firmware's learner, through the twins."""

import pytest

from lab.gestures.board import Take, TrainedBoard
from lab.gestures.recordings import Recording, read_recordings
from lab.gestures.trials import baseline_trials
from tests.lab.gestures.waves import wave


def take(samples):
    return Take(Recording(samples=samples))


@pytest.mark.parametrize(("size_mg", "tremor_mg"), [(80, 2), (500, 15), (6000, 15)])
def test_small_and_large_movements_are_learned_and_fire_once(size_mg, tremor_mg):
    def made(axis, seed, samples=30):
        rest = wave(None, seed, tremor_mg=tremor_mg)
        return take(2 * rest + wave(axis, seed, size_mg, samples, tremor_mg) + rest)

    board = TrainedBoard(
        {name: [made(n, seed) for seed in range(3)] for n, name in enumerate("xyz")}
    )
    for axis, name in enumerate("xyz"):
        assert [board.fired(made(axis, 9, samples)) for samples in (24, 38)] == [[name]] * 2


def test_what_was_not_taught_has_a_best_match_but_does_not_fire():
    board = TrainedBoard({"x": [take(wave(0, seed)) for seed in range(3)]})
    for other in (wave(1, 0), wave(0, 0, size_mg=60), wave(0, 0) * 20):
        assert (board.best_match(take(other)), board.fired(take(other))) == ("x", [])


def test_real_people_are_recognised_and_everyday_movement_is_not(real_data):
    """The first of each person's trials. The long test of the command runs them all."""
    gestures, everyday = (
        [Take(each) for each in read_recordings(real_data / "motion" / f"{name}.jsonl.gz")]
        for name in ("gestures", "everyday")
    )
    trials = [t for t in baseline_trials(gestures) if t.seed == 0 and t.examples_each == "5"]
    right, false_events = [], 0
    for trial in trials:
        board = TrainedBoard(trial.examples)
        right += [board.fired(each) == [each.label] for each in trial.tests if each.movements]
        false_events += sum(len(board.fired(each)) for each in everyday)
    minutes = len(trials) * sum(len(each.recording.samples) for each in everyday) / 3000
    assert len(trials) == 6
    assert sum(right) / len(right) >= 0.9
    assert false_events / minutes <= 0.5
