"""`handplay simulate`."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game_rules import limits
from handplay.app import app
from handplay.options import DataDir, data_folder
from handplay.serve import NoBrowser, show_teacher_page

if TYPE_CHECKING:
    from clients.simulated.classroom import Classroom
    from game_rules.protocol.game_types import GameSettings


class GameName(StrEnum):
    AIR_ART = "air-art"
    RPS = "rps"
    DUEL = "duel"
    FINGER_MATHS = "finger-maths"


@app.command()
def simulate(
    data_dir: DataDir = None,
    game: Annotated[GameName, typer.Option(help="What they play.")] = GameName.AIR_ART,
    players: Annotated[int, typer.Option(min=1, max=limits.PLAYERS)] = 30,
    rounds: Annotated[int, typer.Option(min=1, max=limits.ROUNDS_IN_GAME)] = 3,
    seconds: Annotated[int, typer.Option(min=1, max=300, help="The length of a turn.")] = 20,
    names: Annotated[
        Path | None,
        typer.Option(exists=True, dir_okay=False, metavar="FILE", help="A name on each line."),
    ] = None,
    rehearse: Annotated[
        bool, typer.Option("--rehearse", help="Open the teacher page, and leave the rest to you.")
    ] = False,
    no_browser: NoBrowser = False,
) -> None:
    """Have simulated pupils play in a new room of the running server."""
    import asyncio
    from contextlib import suppress
    from random import Random

    from clients.simulated.classroom import simulated_class

    folder = data_folder(data_dir)
    url, key = folder.server_url(), folder.teacher_key()
    seated = ((_read_names(names) if names else []) + [""] * players)[:players]
    settings = _settings(game, rounds, seconds)

    async def run() -> None:
        async with simulated_class(url, key, seated, Random()) as classroom:
            typer.echo(f"{players} simulated pupils are in room {classroom.code}.", err=True)
            if rehearse:
                show_teacher_page(folder, classroom.code, in_browser=not no_browser)
                typer.echo("They stay until you end the lesson or press Ctrl-C.", err=True)
                await classroom.until_lesson_ends()
            else:
                await _play(classroom, settings)
                typer.echo(classroom.code)

    with suppress(KeyboardInterrupt):
        asyncio.run(run())


def _settings(game: GameName, rounds: int, seconds: int) -> "GameSettings":
    from game_rules.games.air_art.settings import AirArtSettings
    from game_rules.games.finger_maths.settings import FingerMathsSettings
    from game_rules.games.rps.settings import DuelSettings, MachineSettings

    match game:
        case GameName.AIR_ART:
            return AirArtSettings(rounds=rounds, turn_seconds=seconds)
        case GameName.RPS:
            return MachineSettings(rounds=rounds)
        case GameName.DUEL:
            return DuelSettings(rounds=rounds)
        case GameName.FINGER_MATHS:
            return FingerMathsSettings(rounds=rounds, problem_seconds=seconds)


async def _play(classroom: "Classroom", settings: "GameSettings") -> None:
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True)) as progress:
        bar = progress.add_task("Playing", total=settings.rounds)
        await classroom.play(settings, lambda done: progress.update(bar, completed=done))


def _read_names(file: Path) -> list[str]:
    from server.lists.class_files import read_names
    from server.lists.spreadsheets.sheets import first_bytes

    return read_names(str(file), first_bytes(file.open("rb")))
