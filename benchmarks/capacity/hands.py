"""The 30 Hz hands that both servers are sent, worked out in advance."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from clients.games.air_art.doodles import DOODLES, hand_at, movements
from clients.games.rps.simulated_pupil import Swing
from clients.simulated.hand import filmed
from game_rules.games.rps.schedule import Schedule
from game_rules.games.rps.settings import MachineSettings
from game_rules.hands.landmarks import Points
from game_rules.hands.reading import Move
from game_rules.protocol.frames import HandsFrame

FRAME_MS = 1000 / 30
CLASS_SIZE = 30
TEAMS = 4
JITTER = 0.001
"""In frame widths. MediaPipe's is less than this in three frames out of four of a real video."""
THROW = Schedule.starting(0, MachineSettings().move_ms, MachineSettings().lead)

_NOISE = np.random.default_rng(0)


@dataclass(slots=True)
class Tally:
    """What a run's pupils have sent and seen since it was last reset."""

    frames: int = 0
    ink_delays_ms: list[float] = field(default_factory=list)


def now_ms() -> float:
    return time.perf_counter() * 1000


def at(due_ms: float, action: Callable[[], object]) -> None:
    asyncio.get_running_loop().call_later(max(due_ms - now_ms(), 0) / 1000, action)


@cache
def drawing(number: int) -> list[HandsFrame]:
    steps = movements(DOODLES[number % len(DOODLES)])
    return [_tracked(hand_at(to, pinching=pinching)) for to, pinching in steps]


@cache
def throwing(move: Move) -> list[HandsFrame]:
    swing, count = Swing(THROW, move, opening_ms=200), round(THROW.end_ms / FRAME_MS)
    return [_tracked(swing.hand(n * FRAME_MS)) for n in range(count)]


def _tracked(hand: Points) -> HandsFrame:
    return filmed([hand + _NOISE.normal(0, JITTER, hand.shape).astype(np.float32)], 0)
