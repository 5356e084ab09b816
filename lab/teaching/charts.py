"""Curves and confusion matrices, as PNG files."""

from collections.abc import Mapping, Sequence
from math import ceil
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from lab.teaching.experiment import EpochMarks, Labels, accuracy

_MATRICES_IN_A_ROW = 3
_MOST_CLASSES_WITH_COUNTS = 20


def save_curves(path: Path, title: str, epochs: Sequence[EpochMarks]) -> None:
    figure = Figure(figsize=(10, 4), layout="constrained")
    figure.suptitle(title)
    loss, right = figure.subplots(1, 2)
    for part, line in ("training", "-"), ("validation", "--"):
        if marks := [mark for epoch in epochs if (mark := getattr(epoch, part))]:
            loss.plot([mark.loss for mark in marks], line, label=part)
            right.plot([mark.accuracy for mark in marks], line, label=part)
    loss.set(xlabel="Epoch", ylabel="Loss", ylim=(0, None))
    right.set(xlabel="Epoch", ylabel="Right", ylim=(0, 1.02))
    right.yaxis.set_major_formatter(PercentFormatter(1))
    for axes in loss, right:
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.legend()
    figure.savefig(path)


def save_confusions(path: Path, answers: Sequence[str], matrices: Mapping[str, Labels]) -> None:
    columns = min(len(matrices), _MATRICES_IN_A_ROW)
    rows = ceil(len(matrices) / columns)
    inches = max(4.5, len(answers) / 5)
    figure = Figure(figsize=(columns * inches, rows * inches), layout="constrained")
    for place, (title, counts) in enumerate(matrices.items(), start=1):
        axes = figure.add_subplot(rows, columns, place)
        axes.imshow(counts, cmap="Purples", vmin=0)
        axes.set(xlabel="Answer", ylabel="Truth")
        # Names come from users' folders, and dollar signs in them are not mathematics.
        axes.set_title(f"{title}\n{accuracy(counts):.1%} right", parse_math=False)
        turn = 90 if max(map(len, answers)) > 6 else 0
        axes.set_xticks(range(len(answers)), answers, rotation=turn, parse_math=False)
        axes.set_yticks(range(len(counts)), answers[: len(counts)], parse_math=False)
        if len(answers) <= _MOST_CLASSES_WITH_COUNTS:
            for (row, column), count in np.ndenumerate(counts):
                ink = "white" if count > counts.max() / 2 else "black"
                axes.text(column, row, str(count), ha="center", va="center", color=ink)
    figure.savefig(path)
