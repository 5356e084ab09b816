from benchmarks.waits import crowd_joins_ms, late_join_ms, pupil_page_kb


async def test_a_crowd_and_a_latecomer_get_in_and_the_page_is_small(server):
    assert await crowd_joins_ms(server) > 0
    assert await late_join_ms(server, points=3_000) > 0
    assert 10 < pupil_page_kb(server) < 100
