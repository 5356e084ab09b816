import pytest

from benchmarks.school_wifi.ink import ROUND_TRIP_MS, measure


@pytest.mark.long
def test_an_artists_ink_does_not_wait_for_the_server():
    figures = measure(quick=True)
    for name in ("own_finger_ink", "own_camera_cursor", "own_camera_ink"):
        assert 0 <= figures[f"{name}_p50_ms"] < ROUND_TRIP_MS
    assert figures["others_ink_p95_ms"] > 0
