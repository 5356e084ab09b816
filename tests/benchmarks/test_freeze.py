import pytest

from benchmarks import leads
from benchmarks.freeze import delays_ms
from benchmarks.school_wifi import throws
from game_rules.games.rps.settings import MachineSettings
from tests.support.rooms import LIBRARY


async def test_each_round_is_timed_from_its_cutoff(server):
    (delay_ms,) = await delays_ms(server, MachineSettings(rounds=1, move_ms=300))
    assert delay_ms > -50


def test_a_class_wins_about_a_third_of_generated_throws_at_the_default_lead():
    shares = leads.shares_at(MachineSettings().lead, 100, LIBRARY.predictor)
    assert 26 < shares["win"] < 37


@pytest.mark.long
def test_real_pages_lose_no_tap_to_a_stall():
    figures = throws.measure(quick=True)
    kept = figures["stalled_taps_counted"] + figures["stalled_taps_played_again"]
    assert kept == figures["stalled_taps"] == 6
