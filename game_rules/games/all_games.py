"""The one list of games, in the order in which the teacher is offered them."""

from game_rules.game import Rules
from game_rules.games.air_art.parts import AIR_ART
from game_rules.games.finger_maths.parts import FINGER_MATHS
from game_rules.games.game_parts import GameParts
from game_rules.games.rps.parts import BEAT_THE_MACHINE, DUEL
from game_rules.model import BaseView

_LISTED: tuple[GameParts, ...] = (AIR_ART, BEAT_THE_MACHINE, DUEL, FINGER_MATHS)

GAMES = {game.name: game for game in _LISTED}
RULES: Rules = {game.name: game.rules for game in _LISTED}


def game_showing(stage: BaseView) -> GameParts:
    return next(game for game in _LISTED if type(stage) in game.messages.stage_views)
