"""The guesser's convolutional network, run with NumPy and stored as .npz without pickles."""

import zlib
from collections.abc import Sequence
from io import BytesIO
from typing import NamedTuple, Self
from zipfile import BadZipFile

import numpy as np
from numpy.lib.npyio import NpzFile
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from game_rules.hands.network import Layer
from game_rules.sketches.raster import CHANNELS


class Convolution(NamedTuple):
    inputs: int
    outputs: int
    kernel: int
    stride: int

    @property
    def padding(self) -> int:
        return (self.kernel - 1) // 2

    @property
    def patch(self) -> int:
        """How many numbers one filter sees."""
        return self.kernel**2 * self.inputs

    @property
    def residual(self) -> bool:
        return self.inputs == self.outputs and self.stride == 1


CONVOLUTIONS = (
    Convolution(CHANNELS, 48, kernel=4, stride=2),
    Convolution(48, 96, kernel=3, stride=2),
    Convolution(96, 96, kernel=3, stride=1),
    Convolution(96, 192, kernel=3, stride=2),
    Convolution(192, 192, kernel=3, stride=1),
    Convolution(192, 384, kernel=1, stride=1),
)


class Network(NamedTuple):
    words: tuple[str, ...]
    """The first outputs. Any others are things that it learned only so as not to mistake them."""

    layers: Sequence[Layer]
    """One for each convolution, then a dense layer on the mean over all places."""

    def scores(self, pictures: NDArray[np.float32]) -> NDArray[np.float32]:
        """Logits, shaped (pictures, outputs)."""
        *hidden, last = self.layers
        for shape, layer in zip(CONVOLUTIONS, hidden, strict=True):
            found = np.maximum(_convolved(pictures, shape, layer), 0)
            pictures = pictures + found if shape.residual else found
        return np.asarray(pictures.mean(axis=(1, 2)) @ last.weights + last.bias)

    def to_bytes(self) -> bytes:
        file = BytesIO()
        halves = (array.astype(np.float16) for layer in self.layers for array in layer)
        np.savez_compressed(file, np.array(self.words), *halves)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        """Raises ValueError unless the data is what `to_bytes` writes."""
        try:
            with NpzFile(BytesIO(data), allow_pickle=False) as file:
                words, *halves = file.values()
                arrays = [np.ascontiguousarray(half, dtype=np.float32) for half in halves]
            outputs = len(arrays[-1])
        except (BadZipFile, EOFError, IndexError, TypeError, zlib.error) as error:
            raise ValueError("not an archive of words and numbers") from error

        sizes = [(each.patch, each.outputs) for each in CONVOLUTIONS]
        sizes.append((CONVOLUTIONS[-1].outputs, outputs))
        if [array.shape for array in arrays] != [s for size in sizes for s in (size, size[1:])]:
            raise ValueError("the layers are of another network")
        if words.dtype.kind != "U" or words.ndim != 1 or not 0 < len(words) <= outputs:
            raise ValueError("the words do not fit the outputs")
        if not all(np.isfinite(array).all() for array in arrays):
            raise ValueError("some weights are not numbers")
        return cls(tuple(words.tolist()), list(map(Layer, arrays[::2], arrays[1::2], strict=True)))


def _convolved(
    pictures: NDArray[np.float32], shape: Convolution, layer: Layer
) -> NDArray[np.float32]:
    """Lay every patch out as a row, so that the work is one matrix product."""
    border = (shape.padding, shape.padding)
    padded = np.pad(pictures, ((0, 0), border, border, (0, 0)))
    windows = sliding_window_view(padded, (1, shape.kernel, shape.kernel, shape.inputs))
    patches = windows[:, :: shape.stride, :: shape.stride]
    responses: NDArray[np.float32] = patches.reshape(-1, shape.patch) @ layer.weights + layer.bias
    return responses.reshape(*patches.shape[:3], shape.outputs)
