"""`handplay prompts`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from handplay.app import group

prompts = group("prompts", "Work with Air Art's word lists.")


@prompts.command()
def check(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False)],
    guess: Annotated[str | None, typer.Option(help="Show the prompts that this would win.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Show how a word list is read."""
    from game_rules.air_art.guesses import Judge, Verdict
    from game_rules.air_art.prompts import read_bank

    bank = read_bank(str(file), file.read_bytes())
    matches = [p.text for p in bank if guess and Judge(p).verdict(guess) is Verdict.RIGHT]
    if as_json:
        typer.echo(json.dumps({"prompts": [prompt.text for prompt in bank], "matches": matches}))
        return
    for prompt in bank:
        groups = " + ".join("|".join(group) for group in prompt.key_words)
        typer.echo("\t".join((prompt.text, "|".join(prompt.other_answers), groups)).rstrip())
    if guess:
        typer.echo(f'"{guess}" wins: {", ".join(matches) or "nothing"}')
