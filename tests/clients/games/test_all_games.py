import subprocess
import sys

from clients.games.all_games import GAMES
from game_rules.games import all_games


def test_the_clients_play_every_game_and_show_each_of_its_stages():
    assert [*GAMES] == [*all_games.GAMES]
    for name, game in all_games.GAMES.items():
        assert {*game.messages.stage_views} <= GAMES[name].panels.keys()
        assert {opens for opens, _ in GAMES[name].lobby_keys.values()} == {*game.lobby_activities}


def test_simulated_play_needs_no_opencv():
    program = "import sys; sys.modules['cv2'] = None; import clients.simulated.classroom"
    subprocess.run([sys.executable, "-c", program], check=True)
