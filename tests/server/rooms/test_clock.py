import time

import pytest

from server.rooms.clock import Clock

LAPSE, STALL = "lapse", "stall"


@pytest.fixture
def losses(monkeypatch):
    """Lets time pass in steps, with a reading after each and no heartbeat. Returns the reports."""
    now = {"counter": 0, "wall": 1e9}
    monkeypatch.setattr(time, "perf_counter_ns", lambda: round(now["counter"] * 1e9))
    monkeypatch.setattr(time, "time", lambda: now["wall"])
    reported = []
    clock = Clock(lambda ms: reported.append((LAPSE, ms)), lambda ms: reported.append((STALL, ms)))

    def after(*steps):
        for counter_s, wall_s in ((0.1, 0.1), *steps):
            now["counter"] += counter_s
            now["wall"] += wall_s
            clock.read() if now["counter"] > 0.1 else clock.beat()
        clock.beat()
        return reported

    return after


@pytest.mark.parametrize(
    ("counter_s", "wall_s", "kind"),
    [(0.4, 0.4, None), (1, 1, LAPSE), (3, 3, STALL), (0.01, 3600, STALL), (0.1, -3600, STALL)],
    ids=["time passes", "a hiccup", "the process stalls", "the laptop sleeps", "the clock is set"],
)
def test_lost_time_is_reported_once_with_the_time_before_it(losses, counter_s, wall_s, kind):
    assert losses((counter_s, wall_s)) == ([(kind, 100)] if kind else [])


def test_a_backlog_of_short_pieces_is_a_stall_although_each_reads_the_clock(losses):
    assert [kind for kind, _ in losses(*[(0.04, 0.04)] * 55)] == [LAPSE] * 3 + [STALL]
