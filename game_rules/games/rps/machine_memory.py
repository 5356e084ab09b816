"""What the machine knows of a room's pupils: their earlier throws, and nothing else."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import cast

from game_rules.games.rps.recordings import Recordings
from game_rules.hands.reading import Move
from game_rules.model import SeatId
from game_rules.round import PastRound
from game_rules.throws.predictor import STUDIED_UNTIL_MS, Example, Predictor

type Person = tuple[SeatId, int]
"""A seat, and which of its pair."""
type History = list[tuple[Example | None, Move]]

THROWS_REMEMBERED = 24
"""More would add about a point of accuracy, and a school's would not fit in memory."""


class Memory:
    def __init__(self, predictor: Predictor) -> None:
        self._predictor = predictor
        self._unstudied: dict[tuple[int, SeatId | None], bytes] = {}
        self._examples: dict[tuple[int, SeatId | None], Example | None] = {}

    def remember(self, round_number: int, seat: SeatId | None, recording: bytes) -> None:
        self._unstudied[round_number, seat] = recording

    def histories(self, past: Iterable[PastRound]) -> defaultdict[Person, History]:
        """Labelled as the log now has them, so a corrected move is learned as corrected."""
        recent = real_throws(past)[-THROWS_REMEMBERED:]
        self._study({each.number for each in recent})
        histories: defaultdict[Person, History] = defaultdict(list)
        for played in recent:
            for outcome in played.outcomes:
                if outcome.seat and (move := outcome.facts.get("move")):
                    # Where the pupil had to say what it was, the hand may not have shown it.
                    by_camera = (
                        outcome.facts["input"] == "camera" and not outcome.facts["confirmed"]
                    )
                    example = self._examples.get((played.number, outcome.seat))
                    history = histories[outcome.seat, played.holders.get(outcome.seat, 0)]
                    history.append((example if by_camera else None, cast(Move, move)))
        return histories

    def _study(self, rounds: set[int]) -> None:
        """Turns these rounds' new recordings into examples, and lets go of all others."""
        new = {key: data for key, data in self._unstudied.items() if key[0] in rounds}
        throws = Recordings.of([*new.values()]).captured_between(-math.inf, STUDIED_UNTIL_MS)
        examples = self._predictor.study(throws.traces())
        kept = {key: example for key, example in self._examples.items() if key[0] in rounds}
        self._examples, self._unstudied = kept | dict(zip(new, examples, strict=True)), {}


def real_throws(past: Iterable[PastRound]) -> Sequence[PastRound]:
    """Those of Beat the Machine in which pupils chose their own moves."""
    return [each for each in past if each.game == "rps" and not each.setup["asked"]]
