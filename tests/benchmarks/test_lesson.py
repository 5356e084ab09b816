from benchmarks.lesson import GAMES, ink_delays_ms


async def test_every_frame_is_timed_at_every_pupil(server):
    delays_ms = await ink_delays_ms(server, GAMES["together"], seconds=1)
    assert len(delays_ms) >= 30
    assert min(delays_ms) > 0
