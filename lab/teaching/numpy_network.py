"""Runs the symbol network from saved weights in NumPy, so that the server needs no torch."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from lab.teaching.experiment import Array
from lab.teaching.filters import max_pool, relu
from lab.teaching.shapes import Blueprint
from lab.teaching.step import log_softmax


class NetworkOutput(NamedTuple):
    activations: list[Array]
    """Each convolution's maps, after its ReLU."""

    chances: Array


def look(blueprint: Blueprint, weights: Sequence[Array], picture: Array) -> NetworkOutput:
    unused, maps, activations = iter(weights), picture[None], []
    for layer in blueprint.layers:
        match layer.kind:
            case "conv":
                filters, biases = next(unused), next(unused)
                border = (layer.padding, layer.padding)
                padded = np.pad(maps, ((0, 0), border, border))
                patches = sliding_window_view(padded, filters.shape[1:])[0]
                maps = np.einsum("yxcij,fcij->fyx", patches, filters) + biases[:, None, None]
            case "relu":
                maps = relu(maps)
                activations.append(maps)
            case "pool":
                maps = max_pool(maps)
            case "dense":
                maps = next(unused) @ maps.ravel() + next(unused)
    return NetworkOutput(activations, np.exp(log_softmax(maps)))
