"""Sharing pupils out between teams."""

from collections.abc import Iterable, Sequence
from random import Random

from game_rules.lesson.roster import Seat
from game_rules.model import SeatId, TeamId


def sizes(seats: Iterable[Seat], teams: int) -> list[int]:
    people = [0] * teams
    for seat in seats:
        people[seat.team] += seat.people
    return people


def shuffled(seats: Sequence[Seat], teams: int, chance: Random) -> dict[SeatId, TeamId]:
    return _deal(chance.sample(seats, len(seats)), [0] * teams)


def balanced(seats: Sequence[Seat], teams: int) -> dict[SeatId, TeamId]:
    """Evens the teams out, moving those who came last and leaving the rest where they are."""
    share, spare = divmod(sum(seat.people for seat in seats), teams)
    people = [0] * teams
    movers = []
    for seat in seats:
        size = people[seat.team] + seat.people if seat.team < teams else None
        if size is not None and (size <= share or (size == share + 1 and spare)):
            spare -= size > share
            people[seat.team] = size
        else:
            movers.append(seat)
    return _deal(movers, people)


def _deal(seats: Iterable[Seat], people: list[int]) -> dict[SeatId, TeamId]:
    """Each seat to the smallest team, pairs first so that singles can fill the gaps."""
    moves = {}
    for seat in sorted(seats, key=lambda seat: -seat.people):
        team = moves[seat.id] = people.index(min(people))
        people[team] += seat.people
    return moves
