import pytest

from benchmarks.capacity.__main__ import compare


@pytest.mark.long
@pytest.mark.timeout(600)
def test_both_servers_are_sent_the_same_class():
    figures = compare(pupils=30, rounds=1)
    sent = [figures[f"air_art_{server}_frames_sent"] for server in ("handplay", "relay")]
    assert sent[0] == pytest.approx(sent[1], rel=0.1)  # One class is no crowd, so none is left out.
    assert 0 < figures["rps_handplay_frames_sent"] < figures["rps_relay_frames_sent"]
    assert figures["cpu_ratio"] == max(figures["rps_cpu_ratio"], figures["air_art_cpu_ratio"])
