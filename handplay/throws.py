"""`handplay train throws` and `handplay evaluate throws`."""

from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from handplay.app import evaluate, train
from handplay.options import Seed, Steps, Validate, Weights


@train.command("throws")
def train_throws(
    data: Annotated[Path, Argument(help="A data folder, or a folder of pose files.")],
    output: Weights = Path("throws.npz"),
    steps: Steps = None,
    seed: Seed = 0,
    validate: Validate = False,
) -> None:
    """Train the predictor, on throws generated from still poses."""
    from lab.throws import commands

    if validate:
        for table in commands.validate(data, steps, seed):
            typer.echo(table)
    else:
        model = commands.train(data, output, steps, seed)
        typer.echo(f"Saved predictor {model.version} as {output}.", err=True)


@evaluate.command("throws")
def evaluate_throws(
    file: Annotated[Path, Argument(help="A clip file: JSON Lines, plain or gzipped.")],
    lead_ms: Annotated[
        float, Option(min=0, max=600, help="Predict this long before each clip's last frame.")
    ] = 120,
    train_on: Annotated[
        Path | None, Option("--train", help="First learn from this file of labelled clips.")
    ] = None,
    each: Annotated[
        bool, Option("--each", help="Print one JSON answer for each clip; needs no labels.")
    ] = False,
    model: Annotated[
        Literal["ours", "centroid"], Option(help="Who answers --each; centroid is the classic.")
    ] = "ours",
    predictor: Annotated[
        Path | None, Option(help="Weights from `train throws`, in place of the bundled ones.")
    ] = None,
) -> None:
    """Measure early guesses at rock, paper and scissors."""
    from lab.throws import commands
    from lab.throws.clips import read_clips

    clips = read_clips(file) if each else commands.read_labelled(file)
    training = commands.read_labelled(train_on) if train_on else []
    ours = commands.load_predictor(predictor)
    if each:
        lines = commands.each_answer(ours if model == "ours" else None, clips, training, lead_ms)
    else:
        lines = commands.summary(ours, clips, training, lead_ms)
    for line in lines:
        typer.echo(line)
