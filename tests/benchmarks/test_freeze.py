from benchmarks.freeze import delays_ms
from game_rules.games.rps.settings import MachineSettings


async def test_each_round_is_timed_from_its_cutoff(server):
    (delay_ms,) = await delays_ms(server, MachineSettings(rounds=1, move_ms=300))
    assert delay_ms > -50
