"""`handplay train hands` and `handplay evaluate hands`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from handplay.app import evaluate, train
from handplay.options import Seed, Steps, Validate, Weights


@train.command("hands")
def train_hands(
    data: Annotated[list[Path], Argument(help="A data folder, your own pose files, or both.")],
    output: Weights = Path("hands.npz"),
    steps: Steps = None,
    seed: Seed = 0,
    validate: Validate = False,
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
