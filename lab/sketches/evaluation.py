"""Asks the guesser about drawings as they are, and as they might come in a game."""

from collections.abc import Sequence
from typing import NamedTuple

from numpy.random import Generator

from game_rules.sketches.guesser import Candidate, Guesser
from lab.sketches.files import Sketch
from lab.sketches.redrawing import in_the_air, unfinished


class Condition(NamedTuple):
    title: str
    drawn: float
    airborne: bool


AS_DRAWN = Condition("As drawn", 1, airborne=False)
CONDITIONS = (
    AS_DRAWN,
    Condition("3/4 drawn", 0.75, airborne=False),
    Condition("1/2 drawn", 0.5, airborne=False),
    Condition("In the air", 1, airborne=True),
    Condition("In the air, 3/4 drawn", 0.75, airborne=True),
    Condition("In the air, 1/2 drawn", 0.5, airborne=True),
)


class Answer(NamedTuple):
    truth: str | None
    known: bool
    """Whether the truth is one of the guesser's words."""

    candidates: Sequence[Candidate]

    def right(self, within: int = 1) -> bool:
        return any(word == self.truth for word, _ in self.candidates[:within])

    def spoken(self, sure_from: float) -> bool:
        return bool(self.candidates) and self.candidates[0].probability >= sure_from


def answer(guesser: Guesser, sketch: Sketch, condition: Condition, rng: Generator) -> Answer:
    strokes = in_the_air(sketch.strokes, rng) if condition.airborne else sketch.strokes
    if condition.drawn < 1:
        strokes = unfinished(strokes, condition.drawn)
    return Answer(sketch.word, sketch.word in guesser.words, guesser.guess(strokes))
