"""The problems, each as numerals and as a picture."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Literal

from game_rules.model import Model

type Kind = Literal["show", "add", "subtract", "missing", "bond_5", "bond_10"]
type Thing = Literal["first", "second", "taken", "gap"]
"""One place in a picture: a thing of the first or second sort, one crossed out, or none yet."""


class Problem(Model):
    kind: Kind
    first: int
    second: int
    """What is added, taken away or missing; 0 where a number is only to be shown."""

    @property
    def answer(self) -> int:
        match self.kind:
            case "show" | "add":
                return self.first + self.second
            case "subtract":
                return self.first - self.second
            case _:
                return self.second

    @property
    def terms(self) -> list[str]:
        """The problem as it is written, with "?" for the answer."""
        first, second = str(self.first), str(self.second)
        match self.kind:
            case "show":
                return [first]
            case "add" | "subtract":
                return [first, "+" if self.kind == "add" else "−", second, "=", "?"]
            case _:
                return [first, "+", "?", "=", str(self.first + self.second)]

    @property
    def text(self) -> str:
        return f"show {self.first}" if self.kind == "show" else " ".join(self.terms)

    @property
    def picture(self) -> list[Thing]:
        things: list[Thing] = ["first"] * (self.answer if self.kind == "subtract" else self.first)
        others: dict[Kind, Thing] = {"add": "second", "subtract": "taken"}
        return things + [others.get(self.kind, "gap")] * self.second

    @property
    def to_count(self) -> list[int]:
        """The places in the picture that add up to the answer."""
        wanted = ("gap",) if self.terms[2:3] == ["?"] else ("first", "second")
        return [place for place, thing in enumerate(self.picture) if thing in wanted]


def next_problem(
    kinds: Sequence[Kind], up_to: int, earlier: Sequence[Problem], chance: Random
) -> Problem:
    """The kinds take turns, and each asks its least used problems first.

    No answer comes twice running, since a hand that is still up would not count.
    """
    last_answer = earlier[-1].answer if earlier else None
    kind = kinds[len(earlier) % len(kinds)]
    options = [
        each for each in _every(kind, up_to) if each.answer <= up_to and each.answer != last_answer
    ]
    return min(options, key=lambda problem: (earlier.count(problem), chance.random()))


def _every(kind: Kind, up_to: int) -> Iterator[Problem]:
    whole = {"bond_5": 5, "bond_10": 10}.get(kind)
    if kind == "show":
        pairs = [(number, 0) for number in range(up_to + 1)]
    elif whole:
        pairs = [(first, whole - first) for first in range(1, whole + 1)]
    elif kind == "subtract":
        pairs = [(first, n) for first in range(1, up_to + 1) for n in range(1, first + 1)]
    else:
        pairs = [(first, n) for first in range(1, up_to) for n in range(1, up_to - first + 1)]
    return (Problem(kind=kind, first=first, second=second) for first, second in pairs)
