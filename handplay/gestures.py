"""`handplay evaluate gestures`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from handplay.app import evaluate


@evaluate.command("gestures")
def evaluate_gestures(
    file: Annotated[Path, Argument(help="A motion file: JSON Lines, plain or gzipped.")],
    train: Annotated[
        Path | None, Option(help="Learn from this motion file, and test on all of FILE.")
    ] = None,
    each: Annotated[
        bool, Option("--each", help="Print one JSON answer for each recording; needs no labels.")
    ] = False,
    everyday: Annotated[
        Path | None, Option(help="A motion file with no gestures, for counting false events.")
    ] = None,
) -> None:
    """Measure the micro:bit's gesture learner.

    Without --train, it learns from each person's first recordings and is tested on the rest.
    """
    from lab.gestures import commands

    for text in (
        commands.each_answer(file, train) if each else commands.summary(file, train, everyday)
    ):
        typer.echo(text)
