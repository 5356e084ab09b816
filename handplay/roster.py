"""`handplay roster`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from handplay.app import group

roster = group("roster", "Work with class lists.")


@roster.command()
def check(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False)],
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Show how a class list is read."""
    from lab.spreadsheets.sheets import first_bytes
    from server.lists.class_files import read_register

    pupils, notes = read_register(str(file), first_bytes(file))
    for note in notes:
        typer.echo(note, err=True)
    if as_json:
        typer.echo(json.dumps({"pupils": [pupil.model_dump(exclude={"id"}) for pupil in pupils]}))
        return
    for pupil in pupils:
        typer.echo(f"{pupil.name}\t{pupil.team or ''}".rstrip())
