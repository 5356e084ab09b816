"""`handplay train hands` and `handplay evaluate hands`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from handplay.app import evaluate, train


@train.command("hands")
def train_hands(
    data: Annotated[list[Path], Argument(help="A data folder, your own pose files, or both.")],
    output: Annotated[Path, Option("--output", "-o", help="Where to save.")] = Path("hands.npz"),
    steps: Annotated[int | None, Option(min=1, help="Train for this many batches.")] = None,
    seed: Annotated[int, Option(min=0, max=2**32, help="The same seed repeats a result.")] = 0,
    validate: Annotated[
        bool, Option("--validate", help="Save nothing; measure on each source left out in turn.")
    ] = False,
) -> None:
    """Train the hand recogniser.

    With a data folder, training starts from scratch. With only pose files, it tunes the bundled
    recogniser to those hands.
    """
    from lab.hands import commands

    if validate:
        for table in commands.validate(data, steps, seed):
            typer.echo(table)
    else:
        recogniser = commands.train(data, output, steps, seed)
        typer.echo(f"Saved recogniser {recogniser.version} as {output}.", err=True)


@evaluate.command("hands")
def evaluate_hands(
    file: Annotated[Path, Argument(help="A pose file: JSON Lines, plain or gzipped.")],
    each: Annotated[
        bool, Option("--each", help="Print one JSON answer for each pose; needs no labels.")
    ] = False,
    recogniser: Annotated[
        Path | None, Option(help="Weights from `train hands`, in place of the bundled ones.")
    ] = None,
    tune_on: Annotated[
        Path | None, Option("--train", help="First tune on this pose file (needs PyTorch).")
    ] = None,
) -> None:
    """Measure finger counts, moves and pinches."""
    from lab.hands import commands
    from lab.hands.poses import read_poses

    poses, model = read_poses(file), commands.load_recogniser(recogniser)
    if tune_on:
        model = commands.fit([read_poses(tune_on)], start=model, steps=None, seed=0)
    for text in (commands.each_answer if each else commands.summary)(model, poses):
        typer.echo(text)
