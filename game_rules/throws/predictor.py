"""Guesses a class's moves in one batch, from each hand's motion and each pupil's habits."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game_rules.hands.landmarks import in_square_units
from game_rules.hands.reading import Move
from game_rules.hands.recogniser import Recogniser
from game_rules.throws.habit import next_move_chances
from game_rules.throws.moves import MOVES
from game_rules.throws.moves import Guess as Guess
from game_rules.throws.trace import Trace

Example: TypeAlias = NDArray[np.int8]

STALE_AFTER_MS = 350


@dataclass(frozen=True, slots=True, eq=False)
class Pupil:
    habit: NDArray[np.float64] | None


class Predictor:
    def __init__(self, recogniser: Recogniser) -> None:
        self.recogniser = recogniser
        self.version = recogniser.version

    @classmethod
    def bundled(cls) -> Self:
        return cls(Recogniser.bundled())

    def study(self, traces: Sequence[Trace]) -> list[Example | None]:
        return [None for _ in traces]

    def prepare(self, past: Sequence[tuple[Example | None, Move]], lead_ms: float) -> Pupil:
        return Pupil(next_move_chances([move for _, move in past]) if past else None)

    def predict(
        self, traces: Sequence[Trace | None], pupils: Sequence[Pupil], lead_ms: float
    ) -> list[Guess | None]:
        hands = np.zeros((len(traces), 21, 3), dtype=np.float32)
        for row, trace in enumerate(traces):
            if trace and len(trace.times_ms) and trace.times_ms[-1] >= -lead_ms - STALE_AFTER_MS:
                hands[row] = in_square_units(trace.image[-1], trace.width, trace.height)
        guesses: list[Guess | None] = []
        for reading, pupil in zip(self.recogniser.read(hands), pupils, strict=True):
            if reading.move and reading.move != "rock":
                guesses.append(Guess(reading.move, "motion", 0.9))
            elif pupil.habit is not None:
                guesses.append(Guess(MOVES[pupil.habit.argmax()], "habit", pupil.habit.max()))
            else:
                guesses.append(Guess("rock", "habit", 1 / 3) if reading.move else None)
        return guesses
