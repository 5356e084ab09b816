"""`handplay backup` and `handplay restore`."""

import time
from pathlib import Path
from typing import Annotated

import typer

from game_rules.errors import UserError
from handplay.app import app
from handplay.options import DataDir, data_folder


@app.command()
def backup(
    data_dir: DataDir = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE.zip", help="Or a folder.  [default: a dated file here]"
        ),
    ] = None,
) -> None:
    """Copy the log, class lists and prompts into one zip file.

    It is safe to do during a lesson.
    """
    from server.evidence.backup import back_up

    folder, output = data_folder(data_dir), output or Path()
    if output.is_dir():
        output /= time.strftime("handplay-backup-%Y-%m-%d-%H%M%S.zip")
    elif output.suffix.lower() != ".zip":
        raise UserError(
            f"There is no folder {output}; name one that exists, or a file that ends in .zip."
        )
    if output.exists():
        raise UserError(f"{output} already exists; choose another name, or delete it first.")
    back_up(folder, output)
    typer.echo(output)


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="A backup.")],
    data_dir: DataDir = None,
) -> None:
    """Unpack a backup into a new data folder. It never replaces a file."""
    from server.evidence.backup import restore as unpack

    folder = data_folder(data_dir)
    restored = unpack(file, folder)
    typer.echo(f"Restored to {folder.path}. Lessons: {restored.lessons}.", err=True)
    if not restored.same_radio:
        typer.echo(
            "The micro:bit radio settings are new. Boards that you have still work together, "
            "but to add one, flash the hub and every controller again.",
            err=True,
        )
