"""What the training loop is given, and what it gives back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Literal, NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from game_rules.model import Model
from lab.teaching.shapes import Blueprint

type Array = NDArray[np.floating]
type Labels = NDArray[np.int64]


class Examples(NamedTuple):
    inputs: Array
    """Shaped (examples, channels, side, side)."""

    labels: Labels

    def rows(self, which: slice | NDArray[np.integer]) -> Examples:
        return Examples(self.inputs[which], self.labels[which])


@dataclass(frozen=True)
class Experiment:
    blueprint: Blueprint
    classes: Sequence[str]
    training: Examples
    validation: Examples | None
    """Scored after every epoch, and never learned from."""

    epochs: int
    batch: int
    learning_rate: float
    seed: int
    optimiser: Literal["adam", "sgd"] = "adam"
    loss: Literal["cross-entropy", "squared error"] = "cross-entropy"
    weight_decay: float = 0
    weights_within: float | None = None
    """Starts every weight within this of zero, in place of PyTorch's own choice."""

    vary: Callable[[Array, Generator], Array] | None = None
    """Changes a batch each time that it is shown."""

    @property
    def updates(self) -> int:
        return self.epochs * ceil(len(self.training.labels) / self.batch)


class Marks(Model):
    loss: float
    accuracy: float


class EpochMarks(Model):
    """Epoch 0 is the network before it has learned anything."""

    training: Marks
    validation: Marks | None


def confusion(truths: Labels, answers: Labels, classes: int) -> Labels:
    """How often each true class (row) was given each answer (column)."""
    return np.bincount(truths * classes + answers, minlength=classes**2).reshape(classes, classes)


def accuracy(counts: Labels) -> float:
    return float(counts.trace() / counts.sum())
