import pytest

from server import limits
from server.link_delay import LinkDelay


@pytest.mark.parametrize(
    ("trips_ms", "delay_ms"),
    [([], 0), ([80], 80), ([40, 900, 50], 50), ([5_000] * 9, limits.LINK_DELAY_MS)],
    ids=["never answers", "just joined", "one slow pong", "holds every pong back"],
)
def test_the_delay_is_the_usual_round_trip_up_to_a_cap(trips_ms, delay_ms):
    link = LinkDelay()
    for trip_ms in trips_ms:
        link.note_ping(1_000)
        link.note_pong(1_000 + trip_ms)
        link.note_pong(99_000)  # One that nobody asked for.
    assert link.ms == delay_ms
