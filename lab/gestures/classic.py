"""The classic learner, as the baseline: a 96-24-n network on the liveliest 640 ms of a recording.

Under the baseline's protocol it starts from seeded He-uniform weights and shuffles each epoch.
"""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from lab.gestures.microbit import SensedRecording

WINDOW_SAMPLES = 32
HIDDEN_UNITS = 24
EPOCHS = 200
LEARNING_RATE = 0.02

_Floats = NDArray[np.float64]


class ClassicLearner:
    def __init__(self, examples: Mapping[str, Sequence[SensedRecording]], seed: int) -> None:
        self._labels = list(examples)
        rng = np.random.default_rng(seed)
        sizes = (3 * WINDOW_SAMPLES, HIDDEN_UNITS), (HIDDEN_UNITS, len(examples))
        self._first, self._second = (rng.uniform(-1, 1, n) * np.sqrt(6 / n[0]) for n in sizes)
        self._first_bias, self._second_bias = np.zeros(HIDDEN_UNITS), np.zeros(len(examples))
        inputs = np.array([_inputs(take) for takes in examples.values() for take in takes])
        answers = [answer for answer, takes in enumerate(examples.values()) for _ in takes]
        for epoch in range(EPOCHS):
            rotated = np.roll(inputs, -3 * epoch, axis=1)
            for index in rng.permutation(len(answers)):
                self._step(rotated[index], answers[index])

    def best_match(self, take: SensedRecording) -> str:
        return self._labels[self._forward(_inputs(take))[1].argmax()]

    def _forward(self, inputs: _Floats) -> tuple[_Floats, _Floats]:
        hidden = np.maximum(inputs @ self._first + self._first_bias, 0)
        outputs = hidden @ self._second + self._second_bias
        powers = np.exp(outputs - outputs.max())
        return hidden, powers / powers.sum()

    def _step(self, inputs: _Floats, answer: int) -> None:
        hidden, errors = self._forward(inputs)
        errors[answer] -= 1
        errors *= LEARNING_RATE
        hidden_errors = self._second @ errors * (hidden > 0)
        self._second -= hidden[:, None] * errors
        self._second_bias -= errors
        self._first -= inputs[:, None] * hidden_errors
        self._first_bias -= hidden_errors


def _inputs(take: SensedRecording) -> _Floats:
    samples = take.recording.evenly_sampled()
    missing = max(WINDOW_SAMPLES - len(samples), 0)
    samples = np.pad(samples, ((missing // 2, (missing + 1) // 2), (0, 0)), mode="edge")
    windows = sliding_window_view(samples, WINDOW_SAMPLES, axis=0)
    window: _Floats = windows[windows.var(axis=2).sum(axis=1).argmax()].T
    return np.ravel(window - window.mean(axis=0)) / 1000
