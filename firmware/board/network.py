"""A neural network with one hidden layer, trained by backpropagation."""

from __future__ import annotations

from array import array
from math import exp

from firmware.board.kernels import gate, multiply, nudge

GOLDEN_STEP = 40503
"""65,536 divided by the golden ratio. Stepping by it spreads numbers evenly, with no chance."""


def floats(count: int) -> array[float]:
    """The caller sets them. A range, unlike a list of zeros, needs no memory of its own."""
    return array("f", range(count))


def shape_of(rows: int, columns: int) -> array[int]:
    return array("i", (rows, columns, 4 * columns, 4))


class Network:
    """Each layer has one more input that is always 1, and whose weights are the biases."""

    def __init__(self, inputs: int, hidden: int, outputs: int) -> None:
        self.inputs = floats(inputs + 1)
        self.hidden = floats(hidden + 1)
        self.inputs[inputs] = self.hidden[hidden] = 1
        self.outputs = floats(outputs)
        self.hidden_errors = floats(hidden)
        self.first_shape = shape_of(hidden, inputs + 1)
        self.second_shape = shape_of(outputs, hidden + 1)
        self.backward_shape = array("i", (hidden, outputs, 4, 4 * hidden + 4))
        self.first_weights = floats(hidden * (inputs + 1))
        self.second_weights = floats(outputs * (hidden + 1))

    def forget(self) -> None:
        """Gives the weights their starting values, and the biases zero."""
        golden = 0
        for weights, below in (self.first_weights, self.inputs), (self.second_weights, self.hidden):
            columns = len(below)
            scale = (6 / (columns - 1)) ** 0.5 / 32768
            for index in range(len(weights)):
                weights[index] = 0
                if (index + 1) % columns:
                    golden = (golden + GOLDEN_STEP) % 65536
                    weights[index] = (golden - 32768) * scale

    def predict(self) -> list[float]:
        """The chance of each class, for what is in `inputs`."""
        multiply(self.hidden, self.first_weights, self.inputs, self.first_shape)
        gate(self.hidden, self.hidden, len(self.hidden_errors))
        multiply(self.outputs, self.second_weights, self.hidden, self.second_shape)
        largest = max(self.outputs)
        powers = [exp(output - largest) for output in self.outputs]
        total = sum(powers)
        return [power / total for power in powers]

    def correct(self, chances: list[float], answer: int, rate: float) -> None:
        """One step of gradient descent, from what `predict` has just said towards the answer."""
        errors = self.outputs
        for index in range(len(errors)):
            errors[index] = ((index == answer) - chances[index]) * rate
        multiply(self.hidden_errors, self.second_weights, errors, self.backward_shape)
        gate(self.hidden_errors, self.hidden, len(self.hidden_errors))
        nudge(self.second_weights, errors, self.hidden, self.second_shape)
        nudge(self.first_weights, self.hidden_errors, self.inputs, self.first_shape)
