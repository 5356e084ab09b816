"""A small fully connected network, run with NumPy and stored as an .npz file without pickles."""

import zlib
from collections.abc import Sequence
from io import BytesIO
from typing import NamedTuple
from zipfile import BadZipFile

import numpy as np
from numpy.lib.npyio import NpzFile
from numpy.typing import NDArray


class Layer(NamedTuple):
    weights: NDArray[np.float32]
    """Shaped (inputs, outputs)."""

    bias: NDArray[np.float32]


def probabilities(layers: Sequence[Layer], inputs: NDArray[np.float32]) -> NDArray[np.float32]:
    """Run the layers, with a ReLU between them and a sigmoid on each output."""
    *hidden, last = layers
    for layer in hidden:
        inputs = inputs @ layer.weights
        inputs += layer.bias
        np.maximum(inputs, 0, out=inputs)
    return np.asarray(1 / (1 + np.exp(-(inputs @ last.weights + last.bias))))


def to_bytes(layers: Sequence[Layer]) -> bytes:
    file = BytesIO()
    np.savez_compressed(file, *(array for layer in layers for array in layer))
    return file.getvalue()


def from_bytes(data: bytes, inputs: int, outputs: int) -> list[Layer]:
    """The stored layers. Raises ValueError unless they lead from `inputs` to `outputs`."""
    try:
        with NpzFile(BytesIO(data), allow_pickle=False) as file:
            arrays = [np.ascontiguousarray(array, dtype=np.float32) for array in file.values()]
    except (BadZipFile, EOFError, TypeError, zlib.error) as error:
        raise ValueError("not an archive of numbers") from error

    layers = [Layer(*pair) for pair in zip(arrays[::2], arrays[1::2], strict=True)]
    width = inputs
    for weights, bias in layers:
        if bias.ndim != 1 or weights.shape != (width, len(bias)):
            raise ValueError("the layers do not fit together")
        width = len(bias)
    if width != outputs or not all(np.isfinite(array).all() for array in arrays):
        raise ValueError("the layers do not give the expected outputs")
    return layers
