"""A bout, and who meets whom. A side is a seat or a team, and None is the machine."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import Literal, Self, cast

from game_rules.games.rps.what_beats_what import Result
from game_rules.model import Model

type Format = Literal["league", "bracket"]
type Pair = tuple[int, int | None]
type Exchange = (
    Result
    | Literal["replayed", "stalled", "nobody_threw", "first_away", "second_away", "both_away"]
)
"""What one round did for a bout. A `Result` is the first side's."""

WINS_NEEDED = 2
MOST_THROWS = 5
"""Draws are thrown again, but the class cannot wait for ever. After this many, the leader wins."""
MOST_THROWS_IN_BRACKET = 9
"""A bracket needs a winner, so level sides go on. After this many, the draw for places decides."""
MOST_STALLS = 5
"""Throws in a row that are played again for a stall. A link that never works must not end play."""

_WALKOVER_WINNERS = {"first_away": 1, "second_away": 0, "both_away": None}


class Bout(Model):
    sides: Pair
    wins: tuple[int, int] = (0, 0)
    throws: int = 0
    replaying: bool = False
    """A move was lost on a link that seemed sound. Only a stall excuses the next."""
    stalls: int = 0
    """The throws that have been played again for a stall, since the last that stood."""
    over: bool = False
    winner: int | None = None
    """A place in `sides`."""
    forfeited: bool = False
    """It ended because one side, or both, did not play."""

    @classmethod
    def of(cls, sides: Pair, exchanges: Iterable[Exchange], format_: Format) -> Self:
        """Undoing a void can leave throws after the deciding one. They are ignored."""
        wins, throws, empty_in_a_row, stalls = (0, 0), 0, 0, 0
        replaying, over, forfeited, winner = False, False, False, None
        for exchange in exchanges:
            if exchange == "stalled":
                stalls += 1
                continue
            if replaying := exchange == "replayed":
                continue
            stalls = 0
            empty_in_a_row = empty_in_a_row + 1 if exchange == "nobody_threw" else 0
            if exchange in _WALKOVER_WINNERS or empty_in_a_row == WINS_NEEDED:
                over, forfeited, winner = True, True, _WALKOVER_WINNERS.get(exchange)
                break
            wins = (wins[0] + (exchange == "win"), wins[1] + (exchange == "loss"))
            throws, level = throws + 1, wins[0] == wins[1]
            longest = MOST_THROWS_IN_BRACKET if level and format_ == "bracket" else MOST_THROWS
            if over := max(wins) >= WINS_NEEDED or throws >= longest:
                winner = None if level and format_ == "league" else wins.index(max(wins))
                break
        return cls(
            sides=sides,
            wins=wins,
            throws=throws,
            replaying=replaying,
            stalls=stalls,
            over=over,
            winner=winner,
            forfeited=forfeited,
        )

    @property
    def players(self) -> list[int]:
        """The sides, without the machine."""
        return [side for side in self.sides if side is not None]

    def result_for(self, side: int) -> Result | None:
        """None until it is over."""
        if self.winner is not None:
            return "win" if self.sides[self.winner] == side else "loss"
        return "loss" if self.forfeited else "draw" if self.over else None


class Pairings(Model, extra="ignore"):
    """One stage's bouts. Logs of format 1 hold running totals here too, which are not read."""

    stage: int
    bouts: list[Bout]

    @property
    def pairs(self) -> list[Pair]:
        return [bout.sides for bout in self.bouts]

    @property
    def unfinished(self) -> list[Bout]:
        return [bout for bout in self.bouts if not bout.over]

    @property
    def begun(self) -> bool:
        return any(bout != Bout(sides=bout.sides) for bout in self.bouts)

    @property
    def unbeaten(self) -> list[int]:
        return [s for bout in self.bouts for s in bout.players if bout.result_for(s) != "loss"]


def in_pairs(sides: Sequence[int]) -> list[Pair]:
    return [*zip_longest(sides[::2], sides[1::2])]


def league_pairs(sides: Sequence[int], stage: int) -> list[Pair]:
    """The circle method: one stays put and the rest turn, so all meet before any meet twice."""
    fixed, *ring = [None, *sides] if len(sides) % 2 else sides
    turn = (stage - 1) % len(ring)
    circle = [fixed, *ring[turn:], *ring[:turn]]
    return [(cast(int, circle[-1 - n]), circle[n]) for n in range(len(circle) // 2)]


def league_circle(pairs: Sequence[Pair]) -> list[int]:
    """The order of the sides from which `league_pairs` made these for a first stage."""
    circle = [*(second for _, second in pairs), *(first for first, _ in reversed(pairs))]
    return [side for side in circle if side is not None]
