import pytest

from benchmarks.abuses import ABUSES, bursts_of_frames
from benchmarks.neighbours import figures_during


@pytest.mark.parametrize(
    "abuse",
    [
        pytest.param(each, marks=[] if each is bursts_of_frames else pytest.mark.long)
        for each in ABUSES
    ],
)
async def test_a_neighbour_is_answered_and_a_full_class_joins_during_an_abuse(own_server, abuse):
    figures = await figures_during(own_server, abuse, seconds=0.5, scale=0.02)
    assert min(figures.values()) > 0
