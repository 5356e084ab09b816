"""The classic predictor's training, gathered from the log."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from random import Random
from typing import cast

from game_rules.games.rps.settings import MachineSettings
from game_rules.hands.reading import Move
from game_rules.model import SeatId
from game_rules.round import Outcome, PastRound
from game_rules.throws.classic import FEATURE_NAMES, ROUNDS_FOR_EACH_MOVE
from game_rules.throws.moves import MOVES


@dataclass(slots=True)
class Training:
    """One seat's."""

    landmarks: str | None = None
    examples: list[tuple[list[float], Move]] = field(default_factory=list)

    @property
    def moves(self) -> list[Move]:
        return [move for _, move in self.examples]

    @property
    def rounds_missing(self) -> int:
        return sum(max(0, ROUNDS_FOR_EACH_MOVE - self.moves.count(move)) for move in MOVES)

    def next_move(self, chance: Random) -> Move:
        return min(MOVES, key=lambda move: (self.moves.count(move), chance.random()))

    def learn(self, outcome: Outcome) -> None:
        """A test round adds nothing, though it may show that the landmarks have changed."""
        facts = outcome.facts
        if facts.get("landmarks") not in (None, self.landmarks):
            self.landmarks, self.examples = str(facts["landmarks"]), []
        if outcome.outcome == "trained":
            features = [cast(float, facts[name]) for name in FEATURE_NAMES]
            self.examples.append((features, cast(Move, facts["move"])))


def trainings(
    past: Iterable[PastRound], settings: MachineSettings
) -> defaultdict[SeatId | None, Training]:
    """All since the classic predictor last ran with other timing."""
    by_seat: defaultdict[SeatId | None, Training] = defaultdict(Training)
    for played in past:
        then = played.setup["settings"]
        if played.game != "rps" or then["predictor"] != "classic":
            continue
        if (then["move_ms"], then["lead_ms"]) != (settings.move_ms, settings.lead):
            by_seat.clear()
            continue
        for outcome in played.outcomes:
            by_seat[outcome.seat].learn(outcome)
    return by_seat
