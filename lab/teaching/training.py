"""The training loop of the `lab` commands, in PyTorch."""

from collections.abc import Callable, Iterator

import numpy as np
import torch
from torch import Tensor, nn

from lab.teaching.experiment import Array, EpochMarks, Examples, Experiment, Labels, Marks
from lab.teaching.shapes import Blueprint, LayerPlan, measure

_SCORING_BATCH = 64


class Trainer:
    def __init__(self, experiment: Experiment) -> None:
        torch.manual_seed(experiment.seed)
        self._experiment = experiment
        self.network = build(experiment.blueprint)
        if limit := experiment.weights_within:
            for weights in self.network.parameters():
                nn.init.uniform_(weights, -limit, limit)

    def epochs(self, on_update: Callable[[], None] = lambda: None) -> Iterator[EpochMarks]:
        """Trains, pausing before the first epoch and after each."""
        plan = self._experiment
        rng = np.random.default_rng(plan.seed)
        optimiser = (torch.optim.Adam if plan.optimiser == "adam" else torch.optim.SGD)(
            self.network.parameters(), plan.learning_rate, weight_decay=plan.weight_decay
        )
        yield self._marks(self._outputs(plan.training.inputs), plan.training.labels)
        for _ in range(plan.epochs):
            self.network.train()
            order = rng.permutation(len(plan.training.labels))
            said = []
            for rows in np.split(order, range(plan.batch, len(order), plan.batch)):
                inputs, labels = plan.training.rows(rows)
                outputs = self.network(_tensor(plan.vary(inputs, rng) if plan.vary else inputs))
                optimiser.zero_grad()
                torch.autograd.backward(self._loss(outputs, labels))  # Finds every gradient.
                optimiser.step()  # Moves every weight a little way downhill.
                said.append(outputs.detach())
                on_update()
            yield self._marks(torch.cat(said), plan.training.labels[order])

    def answers(self, inputs: Array) -> Labels:
        return self._outputs(inputs).argmax(dim=1).numpy()

    def weights(self) -> list[Array]:
        return [each.detach().numpy().copy() for each in self.network.parameters()]

    def _loss(self, outputs: Tensor, labels: Labels) -> Tensor:
        truths = torch.from_numpy(labels)
        if self._experiment.loss == "cross-entropy":
            return nn.functional.cross_entropy(outputs, truths)
        errors = outputs - nn.functional.one_hot(truths, outputs.shape[1])
        return errors.square().sum(dim=1).mean()

    @torch.no_grad()
    def _outputs(self, inputs: Array) -> Tensor:
        self.network.eval()
        batches = np.split(inputs, range(_SCORING_BATCH, len(inputs), _SCORING_BATCH))
        return torch.cat([self.network(_tensor(batch)) for batch in batches])

    def _marks(self, outputs: Tensor, labels: Labels) -> EpochMarks:
        def marked(outputs: Tensor, labels: Labels) -> Marks:
            right = outputs.argmax(dim=1).numpy() == labels
            return Marks(loss=self._loss(outputs, labels).item(), accuracy=right.mean())

        unseen: Examples | None = self._experiment.validation
        return EpochMarks(
            training=marked(outputs, labels),
            validation=marked(self._outputs(unseen.inputs), unseen.labels) if unseen else None,
        )


def build(blueprint: Blueprint) -> nn.Sequential:
    shapes = [blueprint[:2], *((size.side, size.channels) for size in measure(blueprint))]
    return nn.Sequential(*map(_module, blueprint.layers, shapes, strict=False))


def _module(layer: LayerPlan, input_shape: tuple[int, int]) -> nn.Module:
    side, channels = input_shape
    match layer.kind:
        case "conv":
            conv = nn.Conv2d(channels, layer.outputs, layer.window, layer.stride, layer.padding)
            sides = ((layer.window - 1) // 2, layer.window // 2)
            return nn.Sequential(nn.ZeroPad2d((*sides, *sides)), conv) if layer.same else conv
        case "pool":
            return nn.MaxPool2d(layer.window, layer.stride)
        case "dense":
            inputs = side * side * channels
            return nn.Sequential(nn.Flatten(), nn.Linear(inputs, layer.outputs, layer.bias))
        case "relu":
            return nn.ReLU()
        case "norm":
            return nn.BatchNorm2d(channels)
        case "dropout":
            return nn.Dropout(layer.dropped)


def _tensor(inputs: Array) -> Tensor:
    # Convolutions run faster on a CPU with each pixel's channels side by side.
    return torch.tensor(inputs, dtype=torch.float32).contiguous(memory_format=torch.channels_last)
