"""A simulated pupil: a real socket, and a way to play whichever round comes up."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from random import Random

from clients.connection import Connection
from clients.simulated import air_art, finger_maths, rps
from game_rules.errors import UserError
from game_rules.protocol.commands import Camera
from game_rules.protocol.messages import Join

PlayRound = Callable[[Connection, int, dict[int, str], Random], Awaitable[None]]

_WAYS_TO_PLAY: Mapping[str, PlayRound] = {
    "air-art": air_art.play_turn,
    "finger-maths": finger_maths.play_round,
    "rps": rps.play_throw,
}


def joining(*names: str) -> Join:
    return Join(names=list(names), attempt=secrets.token_hex(16))


async def take_part(connection: Connection, whispers: dict[int, str], chance: Random) -> None:
    """Plays every round until cancelled. Raises `UserError` when the connection ends."""
    await connection.send(Camera(on=True))
    while True:
        await connection.until(lambda: _running_round(connection))
        await _play_round(connection, whispers, chance)


async def _play_round(connection: Connection, whispers: dict[int, str], chance: Random) -> None:
    round_id, stage = _running_round(connection), connection.view.stage

    async def play() -> None:
        with suppress(UserError):  # The wait below reports a lost connection.
            if round_id and stage:
                await _WAYS_TO_PLAY[stage.kind](connection, round_id, whispers, chance)

    playing = asyncio.create_task(play())
    try:
        await connection.until(lambda: _running_round(connection) != round_id)
    finally:
        playing.cancel()


def _running_round(connection: Connection) -> int | None:
    scene = connection.view.scene
    return scene.round.id if scene.round and scene.phase == "round" else None
