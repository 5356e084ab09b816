"""A stall or a drop, in any phase of any game, leaves no pupil worse off than a perfect link.

The pupils never need more time than a fault leaves them, though some move in the last moment.
"""

from functools import cache
from random import Random

import pytest

from tests.support.stalled_games import GAMES, LAST_MOMENT_MS, Fault, play

SEEDS = [0, *(pytest.param(seed, marks=pytest.mark.long) for seed in range(1, 6))]


@cache
def on_perfect_links(name):
    return play(GAMES[name])


def faults(name, kind, seed):
    """One in each phase, as often as not across its end, where moves are most easily lost."""
    chance, seats = Random(f"{name} {kind} {seed}"), range(1, GAMES[name].pupils + 1)
    for span in on_perfect_links(name).phases.values():
        length_ms = chance.randint(1_000, 3_000)
        at_ms = chance.choice(span)
        if (seed + (kind == "drop")) % 2:
            at_ms = max(span.start, span.stop - chance.randint(LAST_MOMENT_MS + 50, length_ms))
        hit = chance.sample(seats, chance.choice([1, len(seats)]) if seed else len(seats))
        yield Fault(kind, tuple(hit), at_ms, length_ms)


def moves(outcome):
    """Which numbers were tried depends on the problems, which differ from run to run."""
    facts = outcome.facts
    tries = [facts.get(key) is not None for key in ("first_try", "second_try")]
    return tries, facts.get("guesses"), facts.get("scored_move")


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("kind", ["stall", "drop", pytest.param("reset", marks=pytest.mark.long)])
@pytest.mark.parametrize("name", GAMES)
def test_no_result_is_worse_than_on_a_perfect_link(name, kind, seed):
    perfect = on_perfect_links(name)
    for outcomes in perfect.outcomes.values():
        assert all(each.points or each.facts["scored_move"] for each in outcomes)
    for fault in faults(name, kind, seed):
        played = play(GAMES[name], fault)
        assert not played.refusals, fault
        for seat, expected in perfect.outcomes.items():
            standing = [each for each in played.outcomes[seat] if each.outcome != "replayed"]
            for wanted, got in zip(expected, standing, strict=True):
                assert moves(got) == moves(wanted), (fault, seat)
                # The machine's own move is partly chance, which differs from run to run.
                if got.facts.get("against") == wanted.facts.get("against"):
                    assert got.points >= wanted.points - 1, (fault, seat)  # A frame's worth.
