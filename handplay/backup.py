"""`handplay backup`, `handplay restore` and `handplay rescue`."""

import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game_rules.errors import UserError
from handplay.app import app
from handplay.options import DataDir, data_folder, file_argument

if TYPE_CHECKING:
    from server.backups.backup import Restored
    from server.backups.rescue import Rescued
    from server.data_folder import DataFolder

_DATED_NAME = "handplay-backup-%Y-%m-%d-%H%M%S.zip"
_DATED_NAMES = "handplay-backup-####-##-##-######.zip".replace("#", "[0-9]")


@app.command()
def backup(
    data_dir: DataDir = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE.zip", help="Or a folder.  [default: a dated file here]"
        ),
    ] = None,
    keep: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Then delete all but the newest N in that folder."),
    ] = None,
) -> None:
    """Copy every teacher's log, class lists and prompts into one zip file.

    It is safe to do during a lesson. It fails if it finds damage, but on a shared server it
    first saves all that is sound.
    """
    from server.backups.backup import back_up
    from server.teachers.staff import Staff

    folder, output = data_folder(data_dir), output or Path()
    if output.is_dir():
        output /= time.strftime(_DATED_NAME)
    elif output.suffix.lower() != ".zip":
        raise UserError(
            f"There is no folder {output}; name one that exists, or a file that ends in .zip."
        )
    elif keep:
        raise UserError("--keep is for a folder of dated backups; give -o a folder.")
    if output.exists():
        raise UserError(f"{output} already exists; choose another name, or delete it first.")
    gaps = back_up(folder, output, allow_gaps=bool(Staff(folder).others()))
    typer.echo(output)
    if gaps:  # The older backups stay, since they may hold the last sound copy.
        raise UserError(f"This backup holds only what is sound. {' '.join(gaps)}")
    if keep:
        earlier = sorted({*output.parent.glob(_DATED_NAMES)} - {output}, reverse=True)
        for file in earlier[keep - 1 :]:
            file.unlink()


@app.command()
def restore(
    file: Annotated[Path, file_argument("A backup.")],
    data_dir: DataDir = None,
) -> None:
    """Unpack a backup into a new data folder. It never replaces a file."""
    from server.backups.backup import restore as unpack

    folder = data_folder(data_dir)
    _report_restored(unpack(file, folder), folder)


@app.command()
def rescue(
    file: Annotated[Path | None, file_argument("A damaged backup to restore instead.")] = None,
    data_dir: DataDir = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FOLDER",
            help="A new folder for the damaged files.  [default: beside the data folder]",
        ),
    ] = None,
) -> None:
    """Save the sound lessons of a damaged data folder, and carry on with them."""
    from server.backups.backup import restore as unpack
    from server.backups.rescue import rescue as rescue_folder

    folder = data_folder(data_dir)
    if file and output:
        raise UserError("A damaged backup stays where it is; leave out -o.")
    if file:
        _report_restored(unpack(file, folder, rescuing=True), folder)
        return
    aside = output or Path(f"{folder.path.resolve()}{time.strftime('-damaged-%Y-%m-%d-%H%M%S')}")
    rescued = rescue_folder(folder, aside)
    if not any(rescued):
        typer.echo(f"Nothing in {folder.path} is damaged, so it is left as it is.", err=True)
        return
    _report_rescued(rescued)
    typer.echo(
        f"Handplay can start again. The damaged files are kept in {aside}. They hold pupils' "
        "names, out of reach of `handplay forget`, so delete them when you no longer need them.",
        err=True,
    )


def _report_rescued(rescued: Rescued) -> None:
    if log := rescued.log:
        typer.echo(f"Lessons saved: {log.saved}.", err=True)
        for lesson in log.incomplete:
            typer.echo(f"Saved without some names, guesses or recordings: {lesson}.", err=True)
        for lesson in log.lost:
            typer.echo(f"Lost: lesson {lesson}.", err=True)
    for name in rescued.class_lists:
        typer.echo(f"Lost: class list {name}.", err=True)


def _report_restored(restored: Restored, folder: DataFolder) -> None:
    from server.teachers.staff import Staff

    if restored.rescued:
        _report_rescued(restored.rescued)
    for gap in restored.gaps:
        typer.echo(f"This backup left out what was damaged when it was made. {gap}", err=True)
    typer.echo(f"Restored to {folder.path}. Lessons: {restored.lessons}.", err=True)
    if any(not teacher.record.removed for teacher in Staff(folder).others()):
        typer.echo("Give each teacher a new link, with `handplay teachers reset NAME`.", err=True)
    if not restored.same_radio:
        typer.echo(
            "The micro:bit radio settings are new. Boards that you have still work together, "
            "but to add one, flash the hub and every controller again.",
            err=True,
        )
