"""`handplay lab`."""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from handplay.app import group
from handplay.options import Seed
from lab.extras import require

if TYPE_CHECKING:
    pass

lab = group("lab", "Train small networks, to see how they learn.")

_RESULTS = Path("lab-results")
_SEED = 314

Output = Annotated[
    Path, Option("--output", "-o", file_okay=False, metavar="FOLDER", help="Where to save.")
]
Epochs = Annotated[int, Option(min=1, max=1000, help="Passes over the training examples.")]


@lab.command()
def symbols(
    data: Annotated[
        Path | None, Argument(help="A data folder, to test on its real handwriting too.")
    ] = None,
    output: Output = _RESULTS,
    epochs: Epochs = 12,
    seed: Seed = _SEED,
    pooling: Annotated[bool, Option(help="Shrink the maps after each convolution.")] = True,
) -> None:
    """Tell rings, pluses and Xs apart, learning from generated ones."""
    _check_extra()
    from lab.teaching.handwriting import read_handwriting
    from lab.teaching.report import TrainingReport
    from lab.teaching.symbols import experiment

    real = {"Real handwriting": read_handwriting(data)} if data else {}
    plan, test = experiment(pooling=pooling, epochs=epochs, seed=seed)
    report = TrainingReport("symbols" if pooling else "symbols-no-pooling", output)
    report.train_and_test(plan, "generated symbols", {"Generated test set": test} | real)
    if not data:
        typer.echo("Name a data folder to test on real handwriting too.", err=True)


@lab.command()
def pictures(
    data: Annotated[
        Path, Argument(help="A folder with a folder of images for each class, or CIFAR-10's.")
    ],
    output: Output = _RESULTS,
    epochs: Epochs = 10,
    seed: Seed = _SEED,
) -> None:
    """Sort your own pictures into classes."""
    _check_extra()
    from lab.teaching.pictures import experiment
    from lab.teaching.report import TrainingReport

    plan, test = experiment(data, epochs, seed)
    TrainingReport("pictures", output).train_and_test(
        plan, f"pictures in {len(plan.classes)} classes", {"Held-out pictures": test}
    )


@lab.command()
def fingers(
    data: Annotated[Path, Argument(help="A data folder with photos and poses.")],
    output: Output = _RESULTS,
    epochs: Epochs = 30,
    steps: Annotated[
        int | None, Option(min=1, help="Train the landmark recogniser for this many batches.")
    ] = None,
    seed: Seed = _SEED,
) -> None:
    """Compare counting fingers by outline, pixels and landmarks."""
    from clients.camera.libraries import camera_libraries

    _check_extra()
    with camera_libraries(verbose=False):
        from clients.camera.tracker import Tracker
        from lab.teaching.compare_counters import compare_counters

        with closing(Tracker(None)) as tracker:
            compare_counters(data, output, epochs, steps, seed, tracker.find)


@lab.command()
def proximity(output: Output = _RESULTS, epochs: Epochs = 100, seed: Seed = _SEED) -> None:
    """Tell closer from away.

    Also builds a .hex that learns it from a micro:bit's light sensor.
    """
    _check_extra()
    from lab.files import write_whole
    from lab.teaching.proximity import experiment, proximity_hex
    from lab.teaching.report import TrainingReport

    plan, report = experiment(epochs, seed), TrainingReport("proximity", output)
    report.train_and_test(
        plan, "published proximity readings", {"The readings it trained on": plan.training}
    )
    write_whole(report.file(".hex"), proximity_hex().encode("ascii"))


def _check_extra() -> None:
    require("lab", "torch", "matplotlib")
