"""The firmware's assembly kernels, in NumPy. A test checks that both give the same results."""

from __future__ import annotations

from array import array

import numpy as np
from numpy.typing import NDArray

from firmware.board.layout import EXAMPLE_BYTES, MOMENTS, RING_SAMPLES, SUMMARY_BYTES, WARP_COST

_NOISE_STEPS = np.cumprod(np.full(EXAMPLE_BYTES, 40501, np.uint32), dtype=np.uint32)
_PLACES = np.arange(EXAMPLE_BYTES)
_INPUT_WEIGHTS = np.where(_PLACES < SUMMARY_BYTES, 4, 1)
_FAR = 1 << 29


def multiply(
    out: array[float], matrix: array[float], vector: array[float], shape: array[int]
) -> None:
    _floats(out)[: shape[0]] = _matrix(matrix, shape) @ _floats(vector)[: shape[1]]


def nudge(
    matrix: array[float], errors: array[float], inputs: array[float], shape: array[int]
) -> None:
    weights = _matrix(matrix, shape)
    weights += _floats(errors)[:, None] * _floats(inputs)


def gate(values: array[float], gates: array[float], count: int) -> None:
    _floats(values)[:count] *= _floats(gates)[:count] > 0


def rotate(out: array[float], values: array[float], first: int, count: int) -> None:
    out[:count] = values[first:count] + values[:first]


def deviation(ring: array[int], start: int, end: int, centre: int) -> int:
    # Most runs are a few samples long, where NumPy would only add overhead.
    return sum(abs(ring[index % RING_SAMPLES] - centre) for index in range(start, end))


def compare(out: array[int], movement: bytes, examples: bytes, count: int) -> None:
    ours = _bytes(movement)
    theirs = _bytes(examples).reshape(count, EXAMPLE_BYTES).T
    moments = ours[SUMMARY_BYTES:].reshape(MOMENTS, 1, -1, 1)
    costs = np.abs(moments - theirs[SUMMARY_BYTES:].reshape(MOMENTS, -1, count)).sum(axis=2)
    along_rows = np.cumsum(costs + WARP_COST, axis=1)
    row = np.full((MOMENTS + 1, count), _FAR)
    row[0] = MOMENTS * np.abs(ours[:SUMMARY_BYTES, None] - theirs[:SUMMARY_BYTES]).sum(axis=0)
    for cost, along in zip(costs, along_rows, strict=True):
        from_above = np.minimum(row[:-1], row[1:] + WARP_COST) + cost
        # Taking out the cost of walking along the row turns steps from the left into a minimum.
        row[1:] = np.minimum.accumulate(from_above - along) + along
        row[0] = _FAR
    np.frombuffer(out, np.int32)[:count] = row[-1]


def to_inputs(inputs: array[float], movement: bytes, centre: bytes, vary: array[int]) -> None:
    seed, shift = vary
    moved = _PLACES + shift
    in_shape = (_PLACES >= SUMMARY_BYTES) & (moved >= SUMMARY_BYTES) & (moved < EXAMPLE_BYTES)
    shifted = _bytes(movement)[np.where(in_shape, moved, _PLACES)]
    noise = (_NOISE_STEPS * np.uint32(seed)).view(np.int32) >> 27
    differences = (shifted - _bytes(centre)) * _INPUT_WEIGHTS
    _floats(inputs)[:EXAMPLE_BYTES] = (differences + noise) / 64


def _floats(values: array[float]) -> NDArray[np.float32]:
    return np.frombuffer(values, np.float32)


def _bytes(data: bytes) -> NDArray[np.int16]:
    return np.frombuffer(data, np.uint8).astype(np.int16)


def _matrix(values: array[float], shape: array[int]) -> NDArray[np.float32]:
    return np.ndarray((shape[0], shape[1]), np.float32, values, strides=(shape[2], shape[3]))
