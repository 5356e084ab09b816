import time

import pytest

from server.clock import Clock


@pytest.mark.parametrize(
    ("counter_s", "wall_s", "stalls"),
    [(1, 1, []), (3, 3, [500]), (0, 3600, [500]), (0.1, -3600, [500])],
    ids=["time passes", "the process stalls", "the laptop sleeps", "the clock is set back"],
)
def test_lost_time_is_reported_once_with_the_time_before_it(monkeypatch, counter_s, wall_s, stalls):
    now = {"counter": 0, "wall": 1e9}
    monkeypatch.setattr(time, "perf_counter_ns", lambda: round(now["counter"] * 1e9))
    monkeypatch.setattr(time, "time", lambda: now["wall"])
    reported = []
    clock = Clock(reported.append)
    for counter, wall in ((0.5, 0.5), (counter_s, wall_s), (0.5, 0.5)):
        now["counter"] += counter
        now["wall"] += wall
        clock.read()
    assert reported == stalls
