"""`handplay train hands`, `evaluate hands` and `evaluate scenes`."""

import json
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from game_rules.limits import MOST_LANES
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


@evaluate.command("scenes")
def evaluate_scenes(
    folder: Annotated[Path, Argument(help="Pictures, with their labels in index.csv if any.")],
    lanes: Annotated[
        int | None,
        Option(min=1, max=MOST_LANES, help="Pupils side by side. The picture keeps its size."),
    ] = None,
    each: Annotated[
        bool, Option("--each", help="Print one JSON answer for each picture; needs no labels.")
    ] = False,
    hand_model: Annotated[
        Path | None,
        Option(exists=True, dir_okay=False, help="A hand_landmarker.task, in place of ours."),
    ] = None,
) -> None:
    """Measure counting and the choice of hand in whole scenes."""
    from clients.camera.libraries import camera_libraries
    from game_rules.hands.recogniser import Recogniser
    from lab.hands import scenes
    from lab.progress import with_progress

    files, recogniser = scenes.pictures_in(folder), Recogniser.bundled()
    labels = {} if each else scenes.read_labels(folder)
    with camera_libraries(verbose=False):
        from clients.camera.still_camera import hold_up
        from clients.camera.tracker import Tracker

        with closing(Tracker(hand_model)) as tracker:
            answers = [
                (file, hold_up(folder / file, lanes, tracker, recogniser))
                for file in with_progress(files, "Looking")
            ]
    if each:
        for file, answer in answers:
            typer.echo(json.dumps({"file": file, "lanes": [lane._asdict() for lane in answer]}))
    else:
        typer.echo(scenes.summary(answers, labels))
