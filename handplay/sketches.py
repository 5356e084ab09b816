"""`handplay train sketches` and `handplay evaluate sketches`."""

from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from handplay.app import evaluate, train
from handplay.options import Seed, Steps, Weights

_SKETCHES = "Drawings in Quick, Draw!'s format: a file, plain or gzipped, or a folder."


@train.command("sketches")
def train_sketches(
    data: Annotated[Path, Argument(help=_SKETCHES)],
    output: Weights = Path("sketches.npz"),
    steps: Steps = None,
    seed: Seed = 0,
) -> None:
    """Train the sketch guesser.

    It leaves out a tuning part and a test part, for `evaluate sketches --part`.
    """
    from lab.sketches import commands
    from server.lists.prompt_files import bundled_bank_files, read_bank

    bank = read_bank(commands.BANK, bundled_bank_files()[commands.BANK])
    guesser = commands.train(data, bank, output, steps, seed)
    typer.echo(f"Saved guesser {guesser.version} as {output}.", err=True)


@evaluate.command("sketches")
def evaluate_sketches(
    file: Annotated[Path, Argument(help=_SKETCHES)],
    each: Annotated[
        bool, Option("--each", help="Print the best three words for each drawing; needs no labels.")
    ] = False,
    part: Annotated[
        Literal["tuning", "test"] | None,
        Option(help="Only a part that training leaves out. Use it on the data trained on."),
    ] = None,
    simulate: Annotated[
        bool, Option("--simulate", help="Also measure them unfinished, and as if drawn in the air.")
    ] = False,
    guesser: Annotated[
        Path | None, Option(help="Weights from `train sketches`, in place of the bundled ones.")
    ] = None,
    baseline_from: Annotated[
        Path | None, Option("--train", help="Drawings for the baseline to learn from.")
    ] = None,
) -> None:
    """Measure how often the guesser is right, and how often it speaks."""
    from lab.sketches import commands
    from lab.sketches.files import read_sketches

    model, sketches = commands.load_guesser(guesser), read_sketches(file)
    training = read_sketches(baseline_from) if baseline_from else []
    if part:
        sketches, rest = commands.split(sketches, model.words, part)
        training = training or rest
    if each:
        lines = commands.each_answer(model, sketches)
    else:
        lines = commands.summary(model, sketches, training, simulate)
    for line in lines:
        typer.echo(line)
