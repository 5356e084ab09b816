"""A simulated pupil: a real socket, and a way to play whichever round comes up."""

import asyncio
import secrets
from contextlib import suppress
from random import Random

from clients.connection import Connection
from clients.games.all_games import game_showing
from clients.simulated.round import SimulatedRound
from game_rules.errors import UserError
from game_rules.protocol.commands import Camera
from game_rules.protocol.messages import Join


def joining(*names: str) -> Join:
    return Join(names=list(names), attempt=secrets.token_hex(16))


async def take_part(connection: Connection, shared_answers: dict[int, str], chance: Random) -> None:
    """Plays every round until cancelled. Raises `UserError` when the connection ends."""
    await connection.send(Camera(on=True))
    while True:
        await connection.until(lambda: _running_round(connection))
        await _play_round(connection, shared_answers, chance)


async def _play_round(
    connection: Connection, shared_answers: dict[int, str], chance: Random
) -> None:
    round_id, game = _running_round(connection), game_showing(connection.view.stage)

    async def play() -> None:
        with suppress(UserError):  # The wait below reports a lost connection.
            if round_id and game:
                await game.play_round(SimulatedRound(connection, round_id, chance, shared_answers))

    playing = asyncio.create_task(play())
    try:
        await connection.until(lambda: _running_round(connection) != round_id)
    finally:
        playing.cancel()


def _running_round(connection: Connection) -> int | None:
    scene = connection.view.scene
    return scene.round.id if scene.round and scene.phase == "round" else None
