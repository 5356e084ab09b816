"""The bundled predictor on real moving hands. None is a throw, and none was trained on."""

from dataclasses import replace

import numpy as np
import pytest

from game_rules.throws.predictor import Predictor, Pupil
from lab.throws.clips import read_clips


def recordings(real_data, name):
    return read_clips(real_data / "hands" / "sequences" / f"{name}.jsonl.gz")


def guesses(traces, lead_ms):
    """With each frame in turn taken as the last before the cutoff."""
    cut = [
        replace(trace, times_ms=trace.times_ms - newest_ms - lead_ms).until(-lead_ms + 1e-6)
        for trace in traces
        for newest_ms in trace.times_ms
    ]
    return Predictor.bundled().predict(cut, [Pupil()] * len(cut), lead_ms)


@pytest.mark.parametrize(("move", "least"), [("rock", 0.95), ("paper", 0.8), ("scissors", 0.9)])
def test_a_trackers_shaking_is_not_taken_for_another_move(real_data, move, least):
    held = [clip.trace for clip in recordings(real_data, "meacham-rps-held") if clip.move == move]
    assert np.mean([guess.move == move for guess in guesses(held, 100)]) > least


def test_a_real_hand_that_closes_and_opens_is_followed(real_data):
    (clip,) = recordings(real_data, "dex-retargeting")
    moves = [guess.move for guess in guesses([clip.trace], 100)]
    assert set(moves[258:276]) == {"rock"}
    assert set(moves[235:245] + moves[283:290]) == {"paper"}
