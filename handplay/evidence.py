"""`handplay export` and `handplay verify`."""

import sys
from collections.abc import Mapping
from datetime import date, datetime
from pathlib import Path
from typing import Annotated, Any

import typer

from game_rules.errors import UserError
from handplay.app import app
from handplay.options import DataDir, data_folder, file_argument
from handplay.whose_data import TeacherName, one_teacher, teachers_meant

_FORMAT_HELP = (
    "csv: a row per pupil and round. xlsx: that, with totals and guesses. jsonl: everything. "
    "html: the lesson report. drawings: Quick, Draw! form. throws: clips for `evaluate throws`. "
    "path: one drawing's cursor.  [default: by the ending of -o, else csv]"
)

Room = Annotated[str | None, typer.Option(metavar="CODE", help="Only this lesson.")]
ClassName = Annotated[str | None, typer.Option("--class", metavar="NAME", help="Only this class.")]


def day_option(help_: str) -> Any:
    return typer.Option(parser=_day, metavar="YYYY-MM-DD", help=help_)


def _day(text: str) -> date:
    try:
        return datetime.strptime(text, "%Y-%m-%d").date()  # noqa: DTZ007 - a day has no zone
    except ValueError:
        raise UserError(
            f'"{text}" is not a day as Handplay reads it; write 1 September 2026 as 2026-09-01.'
        ) from None


def _format_of(output: Path | None, chosen: str | None, extensions: Mapping[str, str]) -> str:
    """With a format chosen, a file's name needs no ending."""
    if chosen and chosen not in extensions:
        raise UserError(f"There is no format {chosen}; choose one of {', '.join(extensions)}.")
    if not output or (chosen and not output.suffix):
        return chosen or "csv"
    for name, extension in extensions.items():
        if output.suffix.lower() == f".{extension}":
            return chosen or name
    endings = ", .".join(dict.fromkeys(extensions.values()))
    raise UserError(
        f"Cannot export to {output}; end its name in one of .{endings} "
        "(for a PDF, export .html and print that from your browser)."
    )


@app.command()
def export(
    data_dir: DataDir = None,
    format_: Annotated[
        str | None, typer.Option("--format", metavar="NAME", help=_FORMAT_HELP)
    ] = None,
    teacher: TeacherName = None,
    room: Room = None,
    class_name: ClassName = None,
    since: Annotated[date | None, day_option("From this day on.")] = None,
    until: Annotated[date | None, day_option("Up to and including this day.")] = None,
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
    """Write out the log or a report, with the server up or down."""
    from server.exports import export as exports

    if output:
        data_folder(data_dir).check_output(output)
    folder = one_teacher(data_folder(data_dir), teacher, room).folder
    format_ = _format_of(output, format_, exports.FORMATS)
    if format_ not in exports.ONE_ROUND_FORMATS and (round_ is not None or artist):
        formats = " or ".join(exports.ONE_ROUND_FORMATS)
        raise UserError(f"--round and --artist are for --format {formats}; leave them out.")
    request = exports.ExportRequest(
        room=room,
        class_name=class_name,
        since=since,
        until=until,
        simulated=simulated,
        pseudonyms=pseudonyms,
        round=round_,
        artist=artist,
    )
    if output:
        exports.export_to(folder.evidence, format_, request, output)
    elif format_ == "xlsx" and sys.stdout.isatty():
        raise UserError("A workbook is not text; name a file for it with -o.")
    else:
        sys.stdout.buffer.writelines(exports.export(folder.evidence, format_, request))


@app.command()
def verify(
    file: Annotated[Path | None, file_argument("A jsonl export to check instead.")] = None,
    data_dir: DataDir = None,
    teacher: TeacherName = None,
) -> None:
    """Check that every teacher's log is unaltered, and replay its rounds."""
    from server.log.verify import verify_file, verify_store

    if file:
        logs = [verify_file(file)]
    else:
        teachers = teachers_meant(data_folder(data_dir), teacher)
        logs = [verify_store(each.folder.evidence) for each in teachers]
    for found in logs:
        for room, head in found.heads.items():
            typer.echo(f"{room}  {head.events} events  head {head.hash}")
    not_replayed = sum(found.not_replayed for found in logs)
    typer.echo(
        f"Intact. Rounds replayed: {sum(found.replayed for found in logs)}. "
        f"Not replayable: {not_replayed}. "
        f"Events with personal data erased: {sum(found.erased for found in logs)}."
    )
    if not_replayed:
        typer.echo(
            "A round is not replayable if its inputs were erased, a restart cut it short, or it "
            "was played under other rules.",
            err=True,
        )
