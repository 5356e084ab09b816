"""The `handplay` command."""

import sys

import typer

from game_rules.errors import UserError
from handplay.evidence import export, verify
from handplay.models import evaluate, train
from handplay.prompts import prompts
from handplay.serve import serve, teacher
from handplay.simulate import simulate

app = typer.Typer(
    help="Classroom games played with your hands. Start with: handplay serve",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,  # Importing rich would double the time that --help takes.
    pretty_exceptions_enable=False,
)
for command in (serve, teacher, simulate, export, verify):
    app.command()(command)
app.add_typer(prompts, name="prompts")
app.add_typer(train, name="train")
app.add_typer(evaluate, name="evaluate")


def main() -> None:
    try:
        app()
    except UserError as error:
        sys.exit(str(error))
    except OSError as error:
        if not error.filename:
            raise
        sys.exit(f"Cannot use {error.filename}: {error.strerror}.")
