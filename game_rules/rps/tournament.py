"""Who duels whom. A side is a seat or a team, and None is the machine."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Literal, Self, TypeAlias

from game_rules.model import Model
from game_rules.rps.results import Result

Format: TypeAlias = Literal["league", "bracket"]
SideResult: TypeAlias = Result | Literal["replayed"]

WINS_NEEDED = 2
MOST_THROWS = 5
"""Draws are thrown again, but the class cannot wait for ever. After this many, the leader wins."""
MOST_THROWS_IN_BRACKET = 9
"""A bracket needs a winner, so level sides go on. After this many, the draw for places decides."""


class Bout(Model):
    sides: tuple[int, int | None]
    wins: tuple[int, int] = (0, 0)
    throws: int = 0
    replaying: bool = False
    """The last throw was lost, so this one stands whatever happens."""
    over: bool = False
    winner: int | None = None
    """A place in `sides`."""

    def after(self, result: SideResult, format_: Format) -> "Bout":
        """`result` is the first side's."""
        if result == "replayed":
            return self.model_copy(update={"replaying": True})
        wins = (self.wins[0] + (result == "win"), self.wins[1] + (result == "loss"))
        throws, level = self.throws + 1, wins[0] == wins[1]
        longest = MOST_THROWS_IN_BRACKET if level and format_ == "bracket" else MOST_THROWS
        over = max(wins) >= WINS_NEEDED or throws >= longest
        decided = over and (not level or format_ == "bracket")
        winner = wins.index(max(wins)) if decided else None
        return Bout(sides=self.sides, wins=wins, throws=throws, over=over, winner=winner)

    @property
    def winning_side(self) -> int | None:
        return None if self.winner is None else self.sides[self.winner]


class Tournament(Model):
    format: Format
    stage: int
    bouts: list[Bout]
    bouts_won: dict[int, int]
    """By every side that has taken part, in the order of the draw."""

    @classmethod
    def drawn(cls, format_: Format, sides: Sequence[int]) -> Self:
        bouts = _league_stage(sides, 0) if format_ == "league" else _in_pairs(sides)
        return cls(format=format_, stage=1, bouts=bouts, bouts_won=dict.fromkeys(sides, 0))

    @property
    def still_in(self) -> list[int]:
        sides = [s for b in self.bouts for s in ([b.winning_side] if b.over else b.sides)]
        return [side for side in sides if side is not None]

    @property
    def finished(self) -> bool:
        return self.format == "bracket" and self._stage_over and len(self.still_in) <= 1

    def after(self, results: Mapping[int, SideResult]) -> "Tournament":
        """`results` holds the first side's, for each bout that was running."""
        bouts, bouts_won = [], dict(self.bouts_won)
        for bout in self.bouts:
            later = bout if bout.over else bout.after(results[bout.sides[0]], self.format)
            if not bout.over and later.winning_side is not None:
                bouts_won[later.winning_side] += 1
            bouts.append(later)
        return self.model_copy(update={"bouts": bouts, "bouts_won": bouts_won})

    def continued(self, present: Sequence[int]) -> "Tournament":
        """Pairs sides anew once every bout is over. A league takes in latecomers then."""
        if not self._stage_over or self.finished:
            return self
        won = self.bouts_won | {side: 0 for side in present if side not in self.bouts_won}
        if self.format == "league":
            bouts = _league_stage([side for side in won if side in present], self.stage)
        else:
            bouts = _in_pairs(
                self.still_in[::-1]
            )  # So that no side is the odd one out twice running.
        return Tournament(format=self.format, stage=self.stage + 1, bouts=bouts, bouts_won=won)

    @property
    def _stage_over(self) -> bool:
        return all(bout.over for bout in self.bouts)


def _in_pairs(sides: Sequence[int]) -> list[Bout]:
    return [Bout(sides=pair) for pair in zip_longest(sides[::2], sides[1::2])]


def _league_stage(sides: Sequence[int], stage: int) -> list[Bout]:
    """The circle method: one stays put and the rest turn, so all meet before any meet twice."""
    fixed, *ring = [None, *sides] if len(sides) % 2 else sides
    turn = stage % len(ring)
    circle = [fixed, *ring[turn:], *ring[:turn]]
    return [Bout(sides=(circle[-1 - n], circle[n])) for n in range(len(circle) // 2)]
