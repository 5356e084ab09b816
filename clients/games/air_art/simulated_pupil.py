"""How a simulated pupil plays one turn of Air Art."""

import asyncio
import csv
from functools import cache

from clients.games.air_art.doodles import DOODLES, hand_at, movements
from clients.simulated.hand import camera_frame
from clients.simulated.round import SimulatedRound
from game_rules import bundled
from game_rules.games.air_art.actions import Choose, Clear, Guess, PickBrush
from game_rules.games.air_art.views import TurnView
from game_rules.ink.canvas import PALETTE
from game_rules.protocol.commands import Use

_FRAME_S = 1 / 30
_ADMIRING_S = 3
_CHANCE_OF_GETTING_IT = 0.8


async def play_turn(play: SimulatedRound) -> None:
    turn = play.stage(TurnView)
    if turn.prompt:
        play.shared_answers[play.id] = turn.prompt
    await play.connection.until(lambda: play.stage(TurnView).phase != "ready")
    if turn.guessing.part == "artist":
        await _draw(play)
    elif turn.guessing.part == "guesser":
        await _guess(play)


async def _draw(play: SimulatedRound) -> None:
    connection, chance = play.connection, play.chance
    while play.stage(TurnView).brush:
        await connection.send(Use(tool=PickBrush(colour=chance.randrange(1, len(PALETTE)))))
        for position, pinching in movements(chance.choice(DOODLES)):
            hand = hand_at(position, pinching=pinching)
            await connection.send(camera_frame([hand], connection.server_ms()))
            await asyncio.sleep(_FRAME_S)
        await asyncio.sleep(_ADMIRING_S)
        await connection.send(Use(tool=Clear()))


async def _guess(play: SimulatedRound) -> None:
    chance = play.chance
    guesses = chance.sample(_everyday_words(), chance.randint(1, 3))
    if play.id in play.shared_answers and chance.random() < _CHANCE_OF_GETTING_IT:
        guesses[-1] = play.shared_answers[play.id]
    thinking_s = play.stage(TurnView).turn_ms / 1000 * chance.uniform(0.2, 0.9) / len(guesses)
    for text in guesses:
        await asyncio.sleep(thinking_s)
        await play.act(Guess(text=text))

    await play.connection.until(lambda: play.stage(TurnView).choices)
    if play.stage(TurnView).guessing.points is None:
        await asyncio.sleep(chance.uniform(1, 4))
        await play.act(Choose(choice=chance.randrange(len(play.stage(TurnView).choices))))


@cache
def _everyday_words() -> list[str]:
    _, *rows = csv.reader(bundled.read("prompts/easy.csv").decode().splitlines())
    return [row[0] for row in rows]
