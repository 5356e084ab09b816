from itertools import pairwise
from random import Random
from typing import get_args

import pytest

from clients.games.finger_maths.simulated_pupil import solve
from game_rules.games.finger_maths.problems import Kind, Problem, next_problem


@pytest.mark.parametrize("up_to", [5, 10])
@pytest.mark.parametrize("kind", get_args(Kind.__value__))
def test_numerals_picture_and_answer_agree_and_no_answer_comes_twice_running(kind, up_to):
    asked, chance = [], Random(1)
    for _ in range(60):
        asked.append(next_problem([kind], up_to, asked, chance))
    for problem in asked:
        assert problem.answer == solve(problem.terms) == len(problem.to_count) <= up_to
        assert len(problem.picture) <= (10 if kind == "bond_10" else up_to)
    assert all(one.answer != other.answer for one, other in pairwise(asked))
    assert len(set(asked[:5])) == 5


@pytest.mark.parametrize(
    ("kind", "text", "picture"),
    [
        ("add", "2 + 1 = ?", ["first", "first", "second"]),
        ("subtract", "2 − 1 = ?", ["first", "taken"]),
        ("missing", "2 + ? = 3", ["first", "first", "gap"]),
    ],
)
def test_how_a_problem_is_put(kind, text, picture):
    problem = Problem(kind=kind, first=2, second=1)
    assert (problem.text, problem.picture) == (text, picture)
