"""`handplay export` and `handplay verify`."""

import sys
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from game_rules.errors import UserError
from handplay.app import app
from handplay.options import DataDir, data_folder


class Format(StrEnum):
    CSV = "csv"
    XLSX = "xlsx"
    JSONL = "jsonl"
    HTML = "html"
    DRAWINGS = "drawings"
    THROWS = "throws"
    PATH = "path"


_FORMAT_HELP = (
    "csv: a row per pupil and round. xlsx: that, with totals and guesses. jsonl: everything. "
    "html: the lesson report. drawings: Quick, Draw! form. throws: clips for `evaluate throws`. "
    "path: one drawing's cursor.  [default: by the ending of -o, else csv]"
)
_BY_ENDING = {f".{each}": each for each in (Format.XLSX, Format.JSONL, Format.HTML)}

Room = Annotated[str | None, typer.Option(metavar="CODE", help="Only this lesson.")]
ClassName = Annotated[str | None, typer.Option("--class", metavar="NAME", help="Only this class.")]


def day_option(help_: str) -> Any:
    return typer.Option(formats=["%Y-%m-%d"], metavar="YYYY-MM-DD", help=help_)


@app.command()
def export(
    data_dir: DataDir = None,
    format_: Annotated[Format | None, typer.Option("--format", help=_FORMAT_HELP)] = None,
    room: Room = None,
    class_name: ClassName = None,
    since: Annotated[datetime | None, day_option("From this day on.")] = None,
    until: Annotated[datetime | None, day_option("Up to and including this day.")] = None,
    simulated: Annotated[
        bool | None, typer.Option("--simulated/--real", help="Only these.  [default: both]")
    ] = None,
    pseudonyms: Annotated[bool, typer.Option("--pseudonyms", help="Replace every name.")] = False,
    round_: Annotated[int | None, typer.Option("--round", help="For path: the round.")] = None,
    artist: Annotated[
        str | None, typer.Option(metavar="NAME", help="For path: whose drawing, in a race.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", dir_okay=False, metavar="FILE")
    ] = None,
) -> None:
    """Write out the log or a report, whether or not the server is running."""
    from server.evidence import export as exports

    folder = data_folder(data_dir)
    format_ = format_ or _BY_ENDING.get(output.suffix.lower() if output else "", Format.CSV)
    if format_ is not Format.PATH and (round_ is not None or artist):
        raise UserError("--round and --artist are for --format path; leave them out.")
    order = exports.Order(
        room=room,
        class_name=class_name,
        since=since.date() if since else None,
        until=until.date() if until else None,
        simulated=simulated,
        pseudonyms=pseudonyms,
        round=round_,
        artist=artist,
    )
    if output:
        folder.check_output(output)
        exports.export_to(folder.evidence, format_, order, output)
    elif format_ is Format.XLSX and sys.stdout.isatty():
        raise UserError("A workbook is not text; name a file for it with -o.")
    else:
        sys.stdout.buffer.writelines(exports.export(folder.evidence, format_, order))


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
