"""What beats what, and what it is worth."""

from collections.abc import Iterable
from typing import Literal, Self, cast

from game_rules.hands.reading import Move
from game_rules.model import Facts, Model
from game_rules.round import Outcome

type Result = Literal["win", "draw", "loss"]

BEATEN_BY: dict[Move, Move] = {"rock": "paper", "paper": "scissors", "scissors": "rock"}
POINTS = {"win": 100, "draw": 50}


def result_of(move: Move | None, other: Move | None) -> Result:
    """Any move beats none."""
    if move == other:
        return "draw"
    return "win" if move and (not other or BEATEN_BY[other] == move) else "loss"


def move_in(facts: Facts, name: str) -> Move | None:
    return cast(Move | None, facts.get(name))


class Tally(Model):
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @classmethod
    def of(cls, outcomes: Iterable[Outcome]) -> Self:
        names = [outcome.outcome for outcome in outcomes]
        return cls(wins=names.count("win"), draws=names.count("draw"), losses=names.count("loss"))
