"""The `handplay` command."""

import sys

import typer

from game_rules.errors import UserError

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,  # Importing rich would double the time that --help takes.
    pretty_exceptions_enable=False,
)


@app.callback()
def handplay() -> None:
    """Classroom games played with your hands."""


def main() -> None:
    try:
        app()
    except UserError as error:
        sys.exit(str(error))
