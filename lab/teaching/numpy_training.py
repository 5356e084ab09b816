"""Trains the symbol network in NumPy alone, so that a lesson needs no PyTorch.

Each layer gives its output, and a function that carries a gradient back through it.
"""

from collections.abc import Callable, Iterator
from itertools import count

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.random import Generator

from lab.teaching.experiment import Array, EpochMarks, Examples, Experiment, Labels, Marks
from lab.teaching.filters import max_pool, relu
from lab.teaching.shapes import Blueprint, measure

type Back = Callable[[Array], tuple[Array, list[Array]]]
"""From the gradient of a layer's output to those of its input and its own weights."""


class NumpyTrainer:
    def __init__(self, experiment: Experiment) -> None:
        self._plan = experiment
        self._rng = np.random.default_rng(experiment.seed)
        self.weights = random_weights(experiment.blueprint, self._rng)

    def epochs(self) -> Iterator[EpochMarks]:
        """Trains, pausing before the first epoch and after each."""
        plan = self._plan
        optimisers = [Adam(plan.learning_rate) for _ in self.weights]
        yield self._marks()
        for _ in range(plan.epochs):
            order = self._rng.permutation(len(plan.training.labels))
            for rows in np.split(order, range(plan.batch, len(order), plan.batch)):
                slopes = gradients(plan.blueprint, self.weights, plan.training.rows(rows))
                for weights, slope, adam in zip(self.weights, slopes, optimisers, strict=True):
                    weights -= adam.step(slope)  # Every weight moves a little way downhill.
            yield self._marks()

    def answers(self, inputs: Array) -> Labels:
        log_chances, _ = forward(self._plan.blueprint, self.weights, inputs)
        return np.asarray(log_chances.argmax(axis=1))

    def _marks(self) -> EpochMarks:
        def marked(examples: Examples) -> Marks:
            log_chances, _ = forward(self._plan.blueprint, self.weights, examples.inputs)
            of_truths = np.take_along_axis(log_chances, examples.labels[:, None], axis=1)
            right = log_chances.argmax(axis=1) == examples.labels
            return Marks(loss=float(-of_truths.mean()), accuracy=right.mean())

        unseen = self._plan.validation
        return EpochMarks(
            training=marked(self._plan.training), validation=marked(unseen) if unseen else None
        )


class Adam:
    """Steps along the recent average of a gradient, divided by its recent size."""

    def __init__(self, learning_rate: float) -> None:
        self._learning_rate = learning_rate
        self._steps = count(1)
        self._mean: Array = np.zeros(1)
        self._mean_square: Array = np.zeros(1)

    def step(self, gradient: Array) -> Array:
        self._mean = 0.9 * self._mean + 0.1 * gradient
        self._mean_square = 0.999 * self._mean_square + 0.001 * gradient**2
        steps = next(self._steps)  # Both averages began at zero, which this corrects.
        size = np.sqrt(self._mean_square / (1 - 0.999**steps)) + 1e-8
        return np.asarray(self._learning_rate * self._mean / (1 - 0.9**steps) / size)


def random_weights(blueprint: Blueprint, rng: Generator) -> list[Array]:
    """The more inputs that a layer adds up, the smaller its weights start."""
    weights: list[Array] = []
    side, channels = blueprint.side, blueprint.channels
    for layer, size in zip(blueprint.layers, measure(blueprint), strict=True):
        if layer.kind in ("conv", "dense"):
            patch = (channels, layer.window, layer.window)
            inputs = patch if layer.kind == "conv" else (channels * side * side,)
            limit = 1 / np.sqrt(np.prod(inputs))
            weights.append(rng.uniform(-limit, limit, (layer.outputs, *inputs)))
            weights.append(rng.uniform(-limit, limit, layer.outputs))
        side, channels = size.side, size.channels
    return weights


def forward(blueprint: Blueprint, weights: list[Array], maps: Array) -> tuple[Array, list[Back]]:
    """The logarithm of each class's chance, for a batch of pictures, and the way back."""
    unused, way_back = iter(weights), []
    for layer in blueprint.layers:
        match layer.kind:
            case "conv":
                maps, back = convolve(maps, next(unused), next(unused), layer.padding)
            case "relu":
                maps, back = rectify(maps)
            case "pool":
                maps, back = pool(maps)
            case _:
                maps, back = connect(maps, next(unused), next(unused))
        way_back.append(back)
    return maps - np.logaddexp.reduce(maps, axis=1, keepdims=True), way_back


def gradients(blueprint: Blueprint, weights: list[Array], batch: Examples) -> list[Array]:
    """How the batch's cross-entropy loss changes with each weight."""
    log_chances, way_back = forward(blueprint, weights, batch.inputs)
    truths = np.eye(log_chances.shape[1])[batch.labels]
    gradient = (np.exp(log_chances) - truths) / len(truths)
    found: list[Array] = []
    for back in reversed(way_back):
        gradient, of_weights = back(gradient)
        found = of_weights + found
    return found


def convolve(maps: Array, filters: Array, biases: Array, padding: int) -> tuple[Array, Back]:
    window = filters.shape[-1]
    patches = _patches(maps, window, padding)

    def back(gradient: Array) -> tuple[Array, list[Array]]:
        reached = _patches(gradient, window, window - 1 - padding)
        flipped = filters[..., ::-1, ::-1]
        of_maps = np.einsum("nfyxij,fcij->ncyx", reached, flipped, optimize=True)
        of_filters = np.einsum("ncyxij,nfyx->fcij", patches, gradient, optimize=True)
        return of_maps, [of_filters, gradient.sum(axis=(0, 2, 3))]

    responses = np.einsum("ncyxij,fcij->nfyx", patches, filters, optimize=True)
    return responses + biases[:, None, None], back


def rectify(maps: Array) -> tuple[Array, Back]:
    return relu(maps), lambda gradient: (gradient * (maps > 0), [])


def pool(maps: Array) -> tuple[Array, Back]:
    largest = max_pool(maps)
    return largest, lambda gradient: (_doubled(gradient) * (maps == _doubled(largest)), [])


def connect(maps: Array, weights: Array, biases: Array) -> tuple[Array, Back]:
    flat = maps.reshape(len(maps), -1)

    def back(gradient: Array) -> tuple[Array, list[Array]]:
        return (gradient @ weights).reshape(maps.shape), [gradient.T @ flat, gradient.sum(axis=0)]

    return flat @ weights.T + biases, back


def _patches(maps: Array, window: int, padding: int) -> Array:
    padded = np.pad(maps, ((0, 0), (0, 0), (padding, padding), (padding, padding)))
    return sliding_window_view(padded, (window, window), axis=(2, 3))


def _doubled(maps: Array) -> Array:
    return maps.repeat(2, axis=2).repeat(2, axis=3)
