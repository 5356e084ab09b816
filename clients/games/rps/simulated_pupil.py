"""How a simulated pupil throws: a fist pumps three times, and opens on the last downswing."""

import asyncio
import math
from dataclasses import dataclass

import numpy as np

from clients.frame_filter import FrameFilter
from clients.games.outbox import for_socket
from clients.games.rps.throw_outbox import ThrowOutbox
from clients.simulated.hand import filmed, posed
from clients.simulated.round import SimulatedRound
from game_rules.games.rps.actions import Throw
from game_rules.games.rps.schedule import Schedule
from game_rules.games.rps.views import ThrowView
from game_rules.hands.landmarks import Points
from game_rules.hands.reading import MOVE_FINGERS, Move
from game_rules.throws.moves import MOVES

_FRAME_S = 1 / 30
_HANDS = {move: posed([move == "paper", *fingers]) for move, fingers in MOVE_FINGERS.items()}
_SWING = 0.12


@dataclass(frozen=True, slots=True)
class Swing:
    schedule: Schedule
    move: Move
    opening_ms: float
    """How long before the reveal the fist begins to open."""

    def hand(self, at_ms: float) -> Points:
        to_go_ms = max(0, self.schedule.reveal_ms - at_ms)
        opened = max(0, 1 - to_go_ms / self.opening_ms)
        beat_ms = self.schedule.beats_ms[1] - self.schedule.beats_ms[0]
        lift = _SWING * abs(math.sin(math.pi * to_go_ms / beat_ms))
        shape = (1 - opened) * _HANDS["rock"] + opened * _HANDS[self.move]
        return np.add(shape, (0.5, 0.6 - lift, 0), dtype=np.float32)


async def play_throw(play: SimulatedRound) -> None:
    connection, chance = play.connection, play.chance
    throw, shown = play.stage(ThrowView), connection.view.scene.round
    if not throw.mine or not shown:
        return
    favourite = MOVES[(connection.welcome.seat or 0) % len(MOVES)]
    move = throw.mine.asked or chance.choice([*MOVES, favourite])
    swing = Swing(throw.schedule, move, opening_ms=chance.uniform(120, 320))
    frame_filter, outbox = FrameFilter(), ThrowOutbox()
    while (order := getattr(connection.view, "camera", None)) or connection.view.scene.pause:
        now_ms, shown = connection.server_ms(), connection.view.scene.round or shown
        frame = filmed([swing.hand(now_ms - shown.origin_ms)], now_ms)
        is_wanted = order and frame_filter.passes(frame, order, shown.origin_ms)
        for message in outbox.due(connection, frame if is_wanted else None, now_ms):
            await connection.send(for_socket(message))
        await asyncio.sleep(_FRAME_S)
    if (mine := play.stage(ThrowView).mine) and mine.can_throw:
        await play.act(Throw(move=move))
