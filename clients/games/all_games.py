"""The one list of games that the Python clients play. `simulate` plays the first by default."""

from clients.games.air_art.parts import AIR_ART
from clients.games.client_parts import ClientParts
from clients.games.finger_maths.parts import FINGER_MATHS
from clients.games.rps.parts import BEAT_THE_MACHINE, DUEL
from game_rules.model import Model
from game_rules.protocol.views import View

_LISTED: tuple[ClientParts, ...] = (AIR_ART, BEAT_THE_MACHINE, DUEL, FINGER_MATHS)

GAMES = {game.name: game for game in _LISTED}


def game_showing(shown: object) -> ClientParts | None:
    return next((game for game in GAMES.values() if type(shown) in game.panels), None)


def view_after_cue(view: View, cue: Model) -> View:
    game = game_showing(view.stage)
    return game.cues[type(cue)](view, cue) if game and type(cue) in game.cues else view
