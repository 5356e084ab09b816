"""Shared code names no game."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
SOURCE = ["game_rules", "server", "clients", "lab", "firmware", "handplay", "scripts"]
LISTS = {
    "game_rules/games/all_games.py",
    "clients/games/all_games.py",
    "clients/web/src/games/allGames.ts",
}
A_GAME = re.compile(
    r"air.?art|duel|finger.?maths|beat.?the.?machine|[/.]rps[/.]|\"rps\"(?!:)", re.I
)


def shared_files():
    for file in (file for folder in SOURCE for file in (ROOT / folder).rglob("*")):
        path = file.relative_to(ROOT)
        built = {"node_modules", "dist"} & {*path.parts} or file.name == "protocol.d.ts"
        in_a_game = "games" in path.parts[:-2]
        if file.suffix in (".py", ".ts", ".tsx", ".css", ".html") and not (built or in_a_game):
            yield path


def test_only_the_three_lists_name_a_game():
    naming = {
        path.as_posix() for path in shared_files() if A_GAME.search((ROOT / path).read_text())
    }
    assert naming == LISTS
