"""`handplay prompts` and `handplay roster`."""

import json
from typing import Annotated

import typer

from handplay.app import group
from handplay.options import InputFile

prompts = group("prompts", "Work with word lists.")
roster = group("roster", "Work with class lists.")

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


@prompts.command("check")
def check_prompts(
    file: InputFile,
    guess: Annotated[str | None, typer.Option(help="Show the prompts that this would win.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show how a word list is read."""
    from game_rules.text.judge import Judge, Judgement
    from lab.spreadsheets.sheets import first_bytes
    from server.lists.prompt_files import read_word_list

    written, notes = read_word_list(str(file), first_bytes(file))
    for note in notes:
        typer.echo(note, err=True)
    bank = [each.playable() for each in written]
    matches = [p.text for p in bank if guess and Judge(p).verdict(guess) is Judgement.RIGHT]
    if as_json:
        typer.echo(json.dumps({"prompts": [prompt.text for prompt in bank], "matches": matches}))
        return
    for each in written:
        typer.echo("\t".join(each.cells().values()).rstrip())
    if guess:
        typer.echo(f'"{guess}" wins: {", ".join(matches) or "nothing"}')


@roster.command("check")
def check_roster(file: InputFile, as_json: AsJson = False) -> None:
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
