import copy
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game_rules.protocol.patches import are_within, changes_between, patched

VALUES = st.recursive(
    st.sampled_from([None, 2, 3, "a"]),
    lambda inner: (
        st.lists(inner, max_size=5) | st.dictionaries(st.sampled_from(["remove", "0"]), inner)
    ),
    max_leaves=12,
)
SEATS = [{"seat": seat, "points": 0} for seat in range(6)]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(VALUES, VALUES)
def test_a_patch_turns_the_old_into_the_new_and_leaves_the_old_alone(old, new):
    before = copy.deepcopy(old)
    assert patched(old, json.loads(json.dumps(changes_between(old, new)))) == new
    assert old == before


@pytest.mark.parametrize(
    ("new", "changes"),
    [
        ([*SEATS, "next"], {"6": ["next"]}),
        (SEATS[:2] + SEATS[3:], {"remove": [2, 1]}),
        ([*SEATS[1:], "next"], {"remove": [0, 1], "5": ["next"]}),
        ([*SEATS[:5], {"seat": 5, "points": 9}], {"5": {"points": [9]}}),
    ],
)
def test_a_list_costs_only_what_changed_in_it(new, changes):
    assert changes_between(SEATS, new) == changes
    assert patched(SEATS, changes) == new


def test_changes_are_within_fields_only_if_nothing_else_changed():
    people = {"teams": {"0": {"people": [3]}}}
    assert are_within(people, {"people"})
    assert not are_within(people | {"phase": ["round"]}, {"people"})
    assert not are_within({"teams": {"remove": [0, 1]}}, {"people"})
