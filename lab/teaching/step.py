"""One step of learning, in a network small enough to follow by hand: 15 parameters."""

from typing import NamedTuple

import numpy as np

from lab.teaching.experiment import Array
from lab.teaching.filters import relu, respond

START = (0.5, -0.6, 0.4, -0.2, 0.1, -0.2, 0.4, 0.1, 0.3, 0.3, -0.1, 0.5, -0.4, 0.0, 0.0)
"""The kernel row by row, its bias, each class's four weights, and the classes' biases."""

_NUDGE = 1e-5


class Pass(NamedTuple):
    responses: Array
    features: Array
    logits: Array
    chances: Array
    loss: float


def unpacked(parameters: Array) -> tuple[Array, Array, Array, Array]:
    kernel, bias, weights, biases = np.split(parameters, [4, 5, 13])
    return kernel.reshape(2, 2), bias, weights.reshape(2, 4), biases


def log_softmax(logits: Array) -> Array:
    shifted = logits - logits.max()  # The same answer, and exp cannot overflow.
    return np.asarray(shifted - np.log(np.exp(shifted).sum()))


def forward(parameters: Array, picture: Array, truth: int) -> Pass:
    kernel, bias, weights, biases = unpacked(parameters)
    responses = respond(picture, kernel) + bias
    features = relu(responses).ravel()
    logits = weights @ features + biases
    log_chances = log_softmax(logits)
    return Pass(responses, features, logits, np.exp(log_chances), loss=-float(log_chances[truth]))


def backward(parameters: Array, picture: Array, truth: int) -> Array:
    """How fast the loss grows with each parameter, by the chain rule."""
    _, _, weights, _ = unpacked(parameters)
    seen = forward(parameters, picture, truth)
    by_logit = seen.chances - np.eye(2)[truth]
    by_weight = np.outer(by_logit, seen.features)
    by_feature = by_logit @ weights
    by_response = by_feature.reshape(2, 2) * (seen.responses > 0)  # A shut ReLU passes nothing.
    by_kernel = respond(picture, by_response)  # The kernel was used in all four places.
    return np.concatenate([by_kernel.ravel(), [by_response.sum()], by_weight.ravel(), by_logit])


def central_differences(parameters: Array, picture: Array, truth: int) -> Array:
    """The same gradients with no calculus: nudge each parameter both ways, and watch the loss."""
    nudges = np.eye(len(parameters)) * _NUDGE
    up = [forward(parameters + nudge, picture, truth).loss for nudge in nudges]
    down = [forward(parameters - nudge, picture, truth).loss for nudge in nudges]
    return np.asarray(np.subtract(up, down) / (2 * _NUDGE))


def updated(parameters: Array, gradients: Array, learning_rate: float) -> Array:
    """Every parameter moves at once, against its gradient."""
    return as_written(parameters - learning_rate * as_written(gradients))


def as_written(values: Array) -> Array:
    """To three decimal places and halves away from zero, so that it can be checked on paper."""
    thousandths = np.round(np.abs(values) * 1000, 5)  # Else a half could be 0.49999...
    return np.asarray(np.sign(values) * np.floor(thousandths + 0.5) / 1000)
