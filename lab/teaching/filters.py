"""Convolution, ReLU and pooling, in NumPy."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from lab.teaching.experiment import Array

KERNELS = {
    "upright": [[-1, 0, 1]] * 3,
    "level": [[-1] * 3, [0] * 3, [1] * 3],
    "spot": [[0, -1, 0], [-1, 4, -1], [0, -1, 0]],
    "blur": [[0.1] * 3, [0.1, 0.2, 0.1], [0.1] * 3],  # Tenths, unlike ninths, add up as written.
}


def products(picture: Array, kernel: Array) -> Array:
    """Lays the kernel on every place where it fits, and multiplies. It is not flipped."""
    patches = sliding_window_view(picture, kernel.shape)
    return np.asarray(patches * kernel)


def respond(picture: Array, kernel: Array) -> Array:
    """The sum of the products at each place."""
    return np.asarray(products(picture, kernel).sum(axis=(-2, -1)))


def relu(values: Array) -> Array:
    """Keeps what is above zero."""
    return np.maximum(values, 0)


def max_pool(maps: Array) -> Array:
    """Keeps the largest of each 2 x 2 block."""
    *others, height, width = maps.shape
    blocks = maps.reshape(*others, height // 2, 2, width // 2, 2)
    return np.asarray(blocks.max(axis=(-3, -1)))
