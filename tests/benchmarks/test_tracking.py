import pytest

from benchmarks.tracking import measure


@pytest.mark.long
def test_the_browsers_tracker_finds_a_hand_in_each_of_four_lanes(real_data):
    assert measure(quick=True)["four_lanes_with_a_hand"] == 4
