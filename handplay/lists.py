"""`handplay prompts` and `handplay roster`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from handplay.app import group
from handplay.options import InputFile

if TYPE_CHECKING:
    from server.lists.kind import Kind
    from server.lists.whole_files import ReadFile

prompts = group("prompts", "Work with word lists.")
roster = group("roster", "Work with class lists.")

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Language = Annotated[
    str | None,
    typer.Option(
        metavar="TAG",
        help="The teacher's language, such as pl or fr-CA.  [default: this computer's]",
    ),
]


@prompts.command("check")
def check_prompts(
    file: InputFile,
    guess: Annotated[str | None, typer.Option(help="Show the prompts that this would win.")] = None,
    language: Language = None,
    as_json: AsJson = False,
) -> None:
    """Show how a word list is read."""
    from game_rules.prompts import Judging
    from game_rules.text.judge import Judge, Judgement
    from server.lists.prompt_files import Prompts

    tag = _tag(language)
    read = _read(Prompts(Judging(language=tag)), file, tag)
    bank = [each.playable(read.kind.settings) for each in read.reading.items]
    matches = [p.text for p in bank if guess and Judge(p).verdict(guess) is Judgement.RIGHT]
    if as_json:
        typer.echo(json.dumps({"prompts": [prompt.text for prompt in bank], "matches": matches}))
    else:
        for each in read.reading.items:
            typer.echo("\t".join(each.cells()).rstrip())
        if guess:
            typer.echo(f'"{guess}" wins: {", ".join(matches) or "nothing"}')
    raise typer.Exit(1 if read.fault else 0)


@roster.command("check")
def check_roster(file: InputFile, language: Language = None, as_json: AsJson = False) -> None:
    """Show how a class list is read."""
    from server.lists.class_files import PUPILS

    read = _read(PUPILS, file, _tag(language))
    pupils = read.reading.items
    if as_json:
        typer.echo(json.dumps({"pupils": [pupil.model_dump(exclude={"id"}) for pupil in pupils]}))
    else:
        for pupil in pupils:
            typer.echo(f"{pupil.name}\t{pupil.team or ''}".rstrip())
    raise typer.Exit(1 if read.fault else 0)


def _tag(language: str | None) -> str:
    from pydantic import TypeAdapter, ValidationError

    from game_rules.errors import UserError
    from game_rules.text.language_tag import LanguageTag
    from lab.spreadsheets.code_pages import system_language

    try:
        TypeAdapter(LanguageTag).validate_python(tag := language or system_language())
    except ValidationError:
        raise UserError(f'"{language}" is not a language tag; use one such as pl.') from None
    return tag


def _read(kind: Kind[Any], file: Path, language: str) -> ReadFile[Any, Any]:
    """Names on stderr whatever was left out or chosen."""
    from lab.spreadsheets.sheets import first_bytes
    from server.lists.whole_files import read_file

    read = read_file(kind, str(file), first_bytes(file), language)
    if read.reading.problem:
        raise read.refusal()
    for note in (*read.choices(), *read.left_out(), *kind.notes(read.reading.items)):
        typer.echo(note, err=True)
    return read
