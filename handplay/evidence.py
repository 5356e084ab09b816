"""`handplay export` and `handplay verify`."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from handplay.app import app
from handplay.options import DataDir, data_folder


class Format(StrEnum):
    CSV = "csv"
    JSONL = "jsonl"


@app.command()
def export(
    data_dir: DataDir = None,
    format_: Annotated[
        Format, typer.Option("--format", help="csv: a row per pupil and round. jsonl: everything.")
    ] = Format.CSV,
    room: Annotated[str | None, typer.Option(metavar="CODE", help="Only this room.")] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", dir_okay=False, metavar="FILE")
    ] = None,
) -> None:
    """Write out the log, whether or not the server is running."""
    from server.evidence.export import export as chunks_of
    from server.folder import write_private

    chunks = chunks_of(data_folder(data_dir).evidence, format_, room and room.strip().upper())
    if output:
        write_private(output, chunks)
    else:
        sys.stdout.buffer.writelines(chunks)


@app.command()
def verify(
    file: Annotated[
        Path | None,
        typer.Argument(exists=True, dir_okay=False, help="A jsonl export to check instead."),
    ] = None,
    data_dir: DataDir = None,
) -> None:
    """Check that the log is unaltered, and replay its rounds."""
    from server.evidence.verify import verify_file, verify_store

    found = verify_file(file) if file else verify_store(data_folder(data_dir).evidence)
    for room, head in found.heads.items():
        typer.echo(f"{room}  {head.events} events  head {head.hash}")
    typer.echo(
        f"Intact. Rounds replayed: {found.replayed}. Not replayable: {found.not_replayed}. "
        f"Events with personal data erased: {found.erased}."
    )
