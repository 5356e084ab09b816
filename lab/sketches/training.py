"""Trains the guesser's network on drawings that are distorted afresh for every batch."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np
import torch
from numpy.random import Generator
from numpy.typing import NDArray
from torch import Tensor, nn

from game_rules.hands.network import Layer
from game_rules.sketches.network import CONVOLUTIONS, Convolution, Network
from game_rules.sketches.raster import rasterised
from game_rules.sketches.tracing import Drawings
from lab.sketches.distortion import distorted
from lab.sketches.files import Sketch

_BATCH = 256
_LEARNING_RATE = 6e-3
_WARM_UP_STEPS = 50
_WEIGHT_DECAY = 0.1
_SMOOTHING = 0.1
_DROPOUT = 0.1

# Drawings of other things fill the rest of a batch. They teach shapes, and when to keep quiet.
_KNOWN_SHARE = 0.5


class _Block(nn.Module):
    """A convolution, batch norm and ReLU. The filters are a matrix, as Muon and NumPy want."""

    def __init__(self, shape: Convolution) -> None:
        super().__init__()
        self.shape = shape
        self.filters = nn.Parameter(torch.randn(shape.outputs, shape.patch) / shape.patch**0.5)
        self.norm = nn.BatchNorm2d(shape.outputs)

    def forward(self, pictures: Tensor) -> Tensor:
        inputs, outputs, kernel, stride = self.shape
        filters = self.filters.view(outputs, kernel, kernel, inputs).permute(0, 3, 1, 2)
        responses = torch.conv2d(pictures, filters, None, stride, self.shape.padding)
        found: Tensor = self.norm(responses).relu_()
        return pictures + found if self.shape.residual else found

    def folded(self) -> Layer:
        """The same sums without batch norm."""
        norm = self.norm.state_dict()
        gain = norm["weight"] / (norm["running_var"] + self.norm.eps).sqrt()
        bias = norm["bias"] - gain * norm["running_mean"]
        return Layer((self.filters.data.T * gain).numpy(), bias.numpy())


class SketchNetwork(nn.Module):
    """The trainable twin of `Network`."""

    def __init__(self, outputs: int) -> None:
        super().__init__()
        self.blocks = [_Block(shape) for shape in CONVOLUTIONS]
        self.body = nn.Sequential(*self.blocks)
        self.head = nn.Linear(CONVOLUTIONS[-1].outputs, outputs)

    def forward(self, pictures: Tensor) -> Tensor:
        found = self.body(pictures.permute(0, 3, 1, 2)).permute(0, 2, 3, 1).mean(dim=(1, 2))
        scores: Tensor = self.head(nn.functional.dropout(found, _DROPOUT, self.training))
        return scores.float()

    def network(self, words: Sequence[str]) -> Network:
        head = Layer(self.head.weight.data.numpy().T, self.head.bias.data.numpy())
        return Network(tuple(words), [*(block.folded() for block in self.blocks), head])


def train(
    sketches: Sequence[Sketch], words: Sequence[str], steps: int, seed: int
) -> Iterator[SketchNetwork]:
    """Yields the model after each step. Every sketch has ink and a word."""
    torch.set_num_threads(1)  # So that results repeat.
    torch.manual_seed(seed)
    others = sorted({str(sketch.word) for sketch in sketches} - set(words))
    places = {word: place for place, word in enumerate([*words, *others])}
    labels = np.array([places[str(sketch.word)] for sketch in sketches])
    drawings = Drawings.of([sketch.strokes for sketch in sketches])
    rng = np.random.default_rng(seed)

    model = SketchNetwork(len(places))
    optimisers = _optimisers(model)
    # bfloat16 nearly doubles the speed where the processor has it, and crawls where it has not.
    halved = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    for step, rows in enumerate(islice(_batches(labels < len(words), rng), steps)):
        pictures = rasterised(distorted(drawings.chosen(rows), rng))
        with torch.autocast("cpu", enabled=halved):
            scores = model(torch.from_numpy(pictures))
        model.zero_grad()
        torch.autograd.backward(_loss(scores, torch.from_numpy(labels[rows]), len(words)))
        warmed_up, left = min(1, (step + 1) / _WARM_UP_STEPS), 1 - step / steps
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = _LEARNING_RATE * warmed_up * left
            optimiser.step()
        yield model


def _optimisers(model: SketchNetwork) -> list[torch.optim.Optimizer]:
    filters = [block.filters for block in model.blocks]
    rest = [each for name, each in model.named_parameters() if not name.endswith("filters")]
    return [
        torch.optim.Muon(
            filters, weight_decay=_WEIGHT_DECAY, momentum=0.9, adjust_lr_fn="match_rms_adamw"
        ),
        torch.optim.AdamW(rest, fused=True),
    ]


def _loss(scores: Tensor, labels: Tensor, words: int) -> Tensor:
    """Naming anything at all, and naming a known word among the known words, as in play."""
    loss = nn.functional.cross_entropy(scores, labels, label_smoothing=_SMOOTHING)
    known = labels < words
    return loss + _KNOWN_SHARE * nn.functional.cross_entropy(
        scores[known, :words], labels[known], label_smoothing=_SMOOTHING / 2
    )


def _batches(known: NDArray[np.bool_], rng: Generator) -> Iterator[NDArray[np.intp]]:
    groups = [(known, _KNOWN_SHARE), (~known, 1 - _KNOWN_SHARE)]
    streams = [
        (_shuffled_for_ever(np.flatnonzero(group), rng), round(_BATCH * share))
        for group, share in groups
        if group.any()
    ]
    while True:
        yield np.array([row for stream, count in streams for row in islice(stream, count)])


def _shuffled_for_ever(rows: NDArray[np.intp], rng: Generator) -> Iterator[int]:
    while True:
        yield from rng.permutation(rows).tolist()
