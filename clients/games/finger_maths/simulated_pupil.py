"""How a simulated pupil answers Finger Maths: on the fingers of two hands."""

import asyncio

import numpy as np

from clients.simulated.hand import camera_frame, posed
from clients.simulated.round import SimulatedRound
from game_rules.games.finger_maths.views import MathsView
from game_rules.hands.landmarks import Points

_FRAME_S = 1 / 15
_CHANCE_OF_A_SLIP = 0.25
_WRISTS = np.array([(0.3, 0.55, 0), (0.7, 0.55, 0)], dtype=np.float32)


async def play_round(play: SimulatedRound) -> None:
    while True:
        await play.connection.until(lambda: _question(play))
        await _have_a_try(play)


def hands_showing(count: int, *, thumb_first: bool = False) -> list[Points]:
    order = (0, 1, 2, 3, 4) if thumb_first else (4, 0, 1, 2, 3)
    counts = [count] if count <= 5 else [5, count - 5]
    return [
        posed([place < raised for place in order]) + wrist
        for raised, wrist in zip(counts, _WRISTS, strict=False)
    ]


def solve(terms: list[str]) -> int:
    match terms:
        case [first, "+", "?", "=", whole]:
            return int(whole) - int(first)
        case [first, sign, second, *_]:
            return int(first) + (int(second) if sign == "+" else -int(second))
        case _:
            return int(terms[0])


async def _have_a_try(play: SimulatedRound) -> None:
    connection, chance = play.connection, play.chance
    maths, question = play.stage(MathsView), _question(play)
    if not maths.problem or not maths.mine:
        return
    count = solve(maths.problem.terms)
    slip = abs(count - 1)
    if chance.random() < _CHANCE_OF_A_SLIP and slip not in maths.mine.tries:
        count = slip
    hands = hands_showing(count, thumb_first=chance.random() < 0.5)
    thinking_ms = chance.uniform(700, max(700, min(3_000, maths.problem_ms / 4)))
    raised_ms = connection.server_ms() + thinking_ms
    while _question(play) == question:
        now_ms = connection.server_ms()
        await connection.send(camera_frame(hands if now_ms >= raised_ms else [], now_ms))
        await asyncio.sleep(_FRAME_S)


def _question(play: SimulatedRound) -> tuple[int, int] | None:
    """The problem and the try that are open, if any is."""
    maths = play.stage(MathsView)
    if maths.problem and maths.mine and maths.mine.state == "trying":
        return maths.problem.number, len(maths.mine.tries)
    return None
