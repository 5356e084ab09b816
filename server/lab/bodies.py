"""The JSON bodies of these routes, from which the page's types are generated."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from game_rules.model import Model
from lab.teaching.experiment import EpochMarks
from lab.teaching.hand_measures import HandMeasures, HandThresholds
from lab.teaching.shapes import LayerPlan, LayerSize
from lab.teaching.symbols import EPOCHS, LEARNING_RATE
from server.lab import limits

type Grid = list[list[float]]
type RunState = Literal["waiting", "training", "done", "cancelled", "failed"]

type _Fraction = Annotated[float, Field(ge=0, le=1)]
type _Weight = Annotated[float, Field(ge=-1e6, le=1e6)]
type _Point = Annotated[list[_Fraction], Field(min_length=2, max_length=2)]
_THREE = Field(min_length=3, max_length=3)
_EIGHT = Field(min_length=8, max_length=8)


class FilterQuestion(Model):
    picture: Annotated[list[Annotated[list[_Fraction], _EIGHT]], _EIGHT]
    kernel: Annotated[list[Annotated[list[_Weight], _THREE]], _THREE]
    relu: bool


class FilterWorking(Model):
    products: list[list[Grid]]
    """The nine behind each response."""
    responses: Grid
    activated: Grid
    pooled: Grid


class ShapeQuestion(Model):
    side: int = Field(ge=1, le=4096)
    channels: int = Field(ge=1, le=4096)
    layers: list[LayerPlan] = Field(max_length=limits.LAYERS)


class Misfit(Model):
    """The first layer whose window is wider than its input, counted from 0."""

    layer: int
    window: int
    side: int


class ShapeWorking(Model):
    """Of the layers before the misfit, if there is one."""

    sizes: list[LayerSize]
    parameters: int
    multiply_adds: int
    misfit: Misfit | None = None


class StepQuestion(Model):
    picture: Annotated[list[Annotated[list[_Fraction], _THREE]], _THREE]
    truth: Literal[0, 1]
    learning_rate: _Fraction
    parameters: list[_Weight] = Field(min_length=15, max_length=15)


class StepWorking(Model):
    kernel: Grid
    responses: Grid
    features: Grid
    logits: list[float]
    chances: list[float]
    loss: float
    gradients: list[float]
    differences: list[float]
    """The same gradients, by central differences."""
    agree: bool
    updated: list[float]
    loss_after: float


class LabKit(Model):
    """What the panels start from."""

    kernels: dict[str, Grid]
    networks: dict[str, ShapeQuestion]
    parameters: list[float]
    thresholds: HandThresholds
    epochs: int = EPOCHS
    most_layers: int = limits.LAYERS
    most_points: int = limits.DRAWING_POINTS


class RunSettings(Model):
    pooling: bool = True
    learning_rate: float = Field(default=LEARNING_RATE, ge=1e-4, le=1)


class RunSummary(Model):
    id: int
    settings: RunSettings
    state: RunState
    epoch: int | None
    """The latest that can be looked at."""
    parameters: int
    multiply_adds: int
    accuracy: float | None
    may_cancel: bool


class RunEpoch(Model):
    marks: EpochMarks
    confusion: list[list[int]]
    accuracy: float
    """On the held-out symbols, as is the confusion."""


class RunHistory(Model):
    epochs: list[RunEpoch]


class LabPermission(Model):
    pupils_may_train: bool


class LabBench(Model):
    may_train: bool
    permission: LabPermission | None
    """For a teacher who came from a room."""
    runs: list[RunSummary]


class SymbolDrawing(Model):
    strokes: list[Annotated[list[_Point], Field(min_length=1)]]
    """In fractions of a square canvas."""

    @model_validator(mode="after")
    def _is_small(self) -> Self:
        if sum(map(len, self.strokes)) > limits.DRAWING_POINTS:
            raise ValueError("too many points")
        return self


class LookQuestion(SymbolDrawing):
    epoch: int = Field(ge=0)


class LookInside(Model):
    """Each layer's pictures share a scale, on which the strongest value is 100 or -100."""

    picture: list[list[int]]
    filters: list[list[list[int]]]
    activations: list[list[list[list[int]]]]
    chances: list[float]
    answer: int | None


class LiveHand(Model):
    measures: HandMeasures | None


class PythonListing(Model):
    file: str
    source: str


BODIES: tuple[type[Model], ...] = (
    FilterQuestion,
    FilterWorking,
    LabBench,
    LabKit,
    LiveHand,
    LookInside,
    LookQuestion,
    PythonListing,
    RunHistory,
    ShapeWorking,
    StepQuestion,
    StepWorking,
    SymbolDrawing,
)
