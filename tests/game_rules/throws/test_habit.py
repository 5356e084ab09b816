import numpy as np
import pytest

from game_rules.throws.habit import next_move_chances
from game_rules.throws.moves import MOVES


def chances(initials):
    return next_move_chances([[MOVES["rps".index(letter)] for letter in initials]])[0]


@pytest.mark.parametrize(
    ("past", "coming"),
    [
        ("pppp", "p"),
        ("rpsrpsr", "p"),
        ("sprsprs", "p"),
        ("rsrsrsrs", "r"),
        ("rrs" * 7 + "rr", "s"),
        ("r" * 100 + "s" * 12, "s"),
    ],
)
def test_a_pattern_is_found(past, coming):
    assert chances(past)["rps".index(coming)] > 0.6


def test_random_play_is_credited_with_little():
    rng = np.random.default_rng(0)
    surest = [chances(rng.choice(list("rps"), 30)).max() for _ in range(100)]
    assert np.median(surest) < 0.4


def test_classmates_do_not_affect_each_other():
    pasts = [["rock", "paper", "scissors"] * 4, [], ["paper", "paper", "rock"]]
    alone = [next_move_chances([past])[0] for past in pasts]
    assert next_move_chances(pasts) == pytest.approx(np.array(alone))
