"""Trains in front of the user: the layers, a progress bar, then figures and pictures."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from lab.markdown import table
from lab.progress import progress_bar, tell
from lab.teaching import charts
from lab.teaching.experiment import Examples, Experiment, Labels, accuracy, confusion
from lab.teaching.shapes import Blueprint, LayerPlan, measure, totals
from lab.teaching.training import Trainer


class TrainingReport:
    def __init__(self, name: str, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._name, self._folder = name, folder

    def train(self, experiment: Experiment, data: str) -> Trainer:
        print(layer_table(experiment.blueprint), end="\n\n")
        print(
            f"Training on {len(experiment.training.labels):,} {data}. "
            f"Epochs: {experiment.epochs}; updates: {experiment.updates:,}.",
            flush=True,
        )
        trainer = Trainer(experiment)
        with progress_bar("Training", experiment.updates) as advance:
            epochs = list(trainer.epochs(on_update=advance))
        charts.save_curves(self.file("-curves.png"), f"Learning from {data}", epochs)
        return trainer

    def train_and_test(
        self, experiment: Experiment, data: str, sets: Mapping[str, Examples]
    ) -> None:
        trainer, classes = self.train(experiment, data), experiment.classes
        matrices = {
            title: confusion(labels, trainer.answers(inputs), len(classes))
            for title, (inputs, labels) in sets.items()
        }
        for title, counts in matrices.items():
            print(f"{title}: {accuracy(counts):.1%} right ({counts.trace():,} of {counts.sum():,})")
        self.draw_confusions(classes, matrices)

    def draw_confusions(self, answers: Sequence[str], matrices: Mapping[str, Labels]) -> None:
        charts.save_confusions(self.file("-confusion.png"), answers, matrices)

    def file(self, ending: str) -> Path:
        path = self._folder / f"{self._name}{ending}"
        tell(f"Writing {path}")
        return path


def layer_table(blueprint: Blueprint) -> str:
    rows = [
        ["Layer", "Output", "Parameters", "Multiply-adds", "Receptive field"],
        ["input", _shape(blueprint.side, blueprint.channels), "", "", ""],
    ]
    for layer, size in zip(blueprint.layers, measure(blueprint), strict=True):
        costs = f"{size.parameters:,}", f"{size.multiply_adds:,}"
        field = str(size.receptive_field or "all")
        rows.append([_name(layer), _shape(size.side, size.channels), *costs, field])
    parameters, multiply_adds = totals(blueprint)
    return table([*rows, ["total", "", f"{parameters:,}", f"{multiply_adds:,}", ""]])


def _name(layer: LayerPlan) -> str:
    if layer.kind in ("conv", "pool"):
        return f"{layer.kind} {layer.window} x {layer.window}"
    return f"dropout {layer.dropped}" if layer.kind == "dropout" else layer.kind


def _shape(side: int, channels: int) -> str:
    return f"{side} x {side} x {channels}" if side > 1 else str(channels)
