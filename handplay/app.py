"""The `handplay` command and its groups. Each module beside this one adds its own commands."""

import typer

app = typer.Typer(
    help="Classroom games played with your hands. Start with: handplay serve",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,  # Importing rich would double the time that --help takes.
    pretty_exceptions_enable=False,
)


def group(name: str, help_: str) -> typer.Typer:
    commands = typer.Typer(no_args_is_help=True, help=help_)
    app.add_typer(commands, name=name)
    return commands


train = group("train", "Train a model that the games use.")
evaluate = group("evaluate", "Measure a model beside its classic baseline.")
