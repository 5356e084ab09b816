"""`handplay simulate`."""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from game_rules import limits
from handplay.app import app
from handplay.options import DataDir, data_folder, file_option
from handplay.serve import NoBrowser, show_teacher_page


class _WithListedGames(TyperCommand):
    """Loads the games only once this command is chosen, which keeps `handplay --help` quick."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        from clients.games.all_games import GAMES

        option = next(each for each in self.params if each.name == "game")
        option.metavar, option.default = f"<{'|'.join(GAMES)}>", next(iter(GAMES))
        return super().parse_args(ctx, args)


@app.command(cls=_WithListedGames)
def simulate(
    data_dir: DataDir = None,
    game: Annotated[str, typer.Option(help="What they play.")] = "",
    players: Annotated[int, typer.Option(min=1, max=limits.PLAYERS)] = 30,
    rounds: Annotated[int, typer.Option(min=1, max=limits.ROUNDS_IN_GAME)] = 3,
    seconds: Annotated[int, typer.Option(min=1, max=300, help="The length of a turn.")] = 20,
    names: Annotated[Path | None, file_option("A name on each line.")] = None,
    rehearse: Annotated[
        bool, typer.Option("--rehearse", help="Open the teacher page, and leave the rest to you.")
    ] = False,
    no_browser: NoBrowser = False,
) -> None:
    """Have simulated pupils play in a new room of the running server."""
    import asyncio
    from contextlib import suppress
    from random import Random

    from clients.games.all_games import GAMES
    from clients.simulated.classroom import simulated_class
    from lab.progress import progress_bar

    if game not in GAMES:
        listed = ", ".join(map(repr, GAMES))
        raise typer.BadParameter(f"{game!r} is not one of {listed}.", param_hint="'--game'")
    folder = data_folder(data_dir)
    url, key = folder.server_url(), folder.teacher_key()
    seated = ((_read_names(names) if names else []) + [""] * players)[:players]
    settings = GAMES[game].settings(rounds, seconds)

    async def run() -> None:
        async with simulated_class(url, key, seated, Random()) as classroom:
            typer.echo(f"{players} simulated pupils are in room {classroom.code}.", err=True)
            if rehearse:
                show_teacher_page(folder, classroom.code, in_browser=not no_browser)
                typer.echo("They stay until you end the lesson or press Ctrl-C.", err=True)
                await classroom.until_lesson_ends()
            else:
                with progress_bar("Playing", rounds) as advance:
                    await classroom.play(settings, advance)
                typer.echo(classroom.code)

    with suppress(KeyboardInterrupt):
        asyncio.run(run())


def _read_names(file: Path) -> list[str]:
    from lab.spreadsheets.sheets import first_bytes
    from server.lists.class_files import NAMES
    from server.lists.whole_files import read_file

    read = read_file(NAMES, str(file), first_bytes(file))
    names = [pupil.name for pupil in read.sound_items()]
    for note in read.left_out():
        typer.echo(note, err=True)
    return names
