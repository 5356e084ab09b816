"""The size and cost of each layer of a network, worked out without building it."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from pydantic import Field

from game_rules.errors import UserError
from game_rules.model import Model


class LayerPlan(Model):
    kind: Literal["conv", "pool", "dense", "relu", "norm", "dropout"]
    outputs: int = Field(default=1, ge=1, le=4096)
    """A convolution's filters, or a dense layer's units."""
    window: int = Field(default=1, ge=1, le=31)
    stride: int = Field(default=1, ge=1, le=31)
    padding: int = Field(default=0, ge=0, le=31)
    same: bool = False
    """Pads by one less than the window in all, which even windows cannot share evenly."""
    bias: bool = True
    dropped: float = Field(default=0, ge=0, lt=1)


class Blueprint(NamedTuple):
    side: int
    channels: int
    layers: Sequence[LayerPlan]


class LayerSize(Model):
    side: int
    channels: int
    parameters: int
    multiply_adds: int
    receptive_field: int | None
    """The width of the patch of input behind one output. None once that is all of it."""


class WindowTooLargeError(UserError):
    def __init__(self, window: int, side: int) -> None:
        super().__init__(
            f"A window of {window} does not fit on {side} × {side}; "
            "make it smaller, or start with a larger picture."
        )
        self.window, self.side = window, side


def output_side(side: int, layer: LayerPlan) -> int:
    """floor((N + 2P - F) / S) + 1"""
    border = layer.window - 1 if layer.same else 2 * layer.padding
    return (side + border - layer.window) // layer.stride + 1


def measure(blueprint: Blueprint) -> Iterator[LayerSize]:
    side, channels, layers = blueprint
    field: int | None = 1
    jump = 1  # How many input pixels apart two neighbouring outputs are.
    for layer in layers:
        parameters = multiply_adds = 0
        if layer.kind in ("conv", "pool"):
            if output_side(side, layer) < 1:
                raise WindowTooLargeError(layer.window, side)
            side = output_side(side, layer)
            field = field and field + (layer.window - 1) * jump
            jump *= layer.stride
        if layer.kind in ("conv", "dense"):
            inputs = (layer.window if layer.kind == "conv" else side) ** 2 * channels
            if layer.kind == "dense":
                side, field = 1, None
            channels = layer.outputs
            parameters = (inputs + layer.bias) * channels
            multiply_adds = inputs * channels * side * side
        if layer.kind == "norm":
            parameters = 2 * channels
        yield LayerSize(
            side=side,
            channels=channels,
            parameters=parameters,
            multiply_adds=multiply_adds,
            receptive_field=field,
        )


def totals(blueprint: Blueprint) -> tuple[int, int]:
    """The parameters and the multiply-adds of a whole network."""
    sizes = list(measure(blueprint))
    return sum(size.parameters for size in sizes), sum(size.multiply_adds for size in sizes)
