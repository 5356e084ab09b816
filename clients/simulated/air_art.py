"""How a simulated pupil plays one turn of Air Art."""

import asyncio
from functools import cache
from random import Random

from clients.connection import Connection
from clients.simulated.doodles import DOODLES, camera_frame, hand_at, movements
from clients.simulated.stage import stage_of
from game_rules.games.air_art.actions import Choose, Clear, Guess, PickBrush
from game_rules.games.air_art.views import TurnView
from game_rules.ink.canvas import PALETTE
from game_rules.protocol.commands import Act, Use
from server.lists.prompt_files import bundled_bank_files, read_bank

_FRAME_S = 1 / 30
_ADMIRING_S = 3
_CHANCE_OF_GETTING_IT = 0.8


async def play_turn(
    connection: Connection, round_id: int, whispers: dict[int, str], chance: Random
) -> None:
    """`whispers` is how simulated artists pass the prompt on, since nobody here can see."""
    turn = _turn(connection)
    if turn.prompt:
        whispers[round_id] = turn.prompt
    await connection.until(lambda: _turn(connection).phase != "ready")
    if turn.guessing.part == "artist":
        await _draw(connection, chance)
    elif turn.guessing.part == "guesser":
        await _guess(connection, round_id, whispers, chance)


async def _draw(connection: Connection, chance: Random) -> None:
    while _turn(connection).brush:
        await connection.send(Use(tool=PickBrush(colour=chance.randrange(1, len(PALETTE)))))
        for position, pinching in movements(chance.choice(DOODLES)):
            hand = hand_at(position, pinching=pinching)
            await connection.send(camera_frame([hand], connection.server_ms()))
            await asyncio.sleep(_FRAME_S)
        await asyncio.sleep(_ADMIRING_S)
        await connection.send(Use(tool=Clear()))


async def _guess(
    connection: Connection, round_id: int, whispers: dict[int, str], chance: Random
) -> None:
    guesses = chance.sample(_everyday_words(), chance.randint(1, 3))
    if round_id in whispers and chance.random() < _CHANCE_OF_GETTING_IT:
        guesses[-1] = whispers[round_id]
    thinking_s = _turn(connection).turn_ms / 1000 * chance.uniform(0.2, 0.9) / len(guesses)
    for text in guesses:
        await asyncio.sleep(thinking_s)
        await connection.send(Act(round=round_id, action=Guess(text=text)))

    await connection.until(lambda: _turn(connection).choices)
    if _turn(connection).guessing.points is None:
        await asyncio.sleep(chance.uniform(1, 4))
        choice = chance.randrange(len(_turn(connection).choices))
        await connection.send(Act(round=round_id, action=Choose(choice=choice)))


def _turn(connection: Connection) -> TurnView:
    return stage_of(connection, TurnView)


@cache
def _everyday_words() -> list[str]:
    return [prompt.text for prompt in read_bank("easy", bundled_bank_files()["easy.csv"])]
