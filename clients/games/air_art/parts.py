"""Air Art, as the clients' list of games has it."""

from clients.games.air_art.camera_panel import sketchpad_panel, turn_panel
from clients.games.air_art.simulated_pupil import play_turn
from clients.games.client_parts import ClientParts
from game_rules.games.air_art.settings import AirArtSettings
from game_rules.games.air_art.views import GuessHeard, SketchpadView, TurnView
from game_rules.protocol.views import View


def _with_guess(view: View, heard: GuessHeard) -> View:
    if not isinstance(view.stage, TurnView):
        return view
    old = view.stage.guessing
    lists = {
        "guesses": [*old.guesses, *filter(None, [heard.guess])],
        "raw_guesses": [*old.raw_guesses, *filter(None, [heard.raw_guess])],
    }
    stage = view.stage.model_copy(update={"guessing": old.model_copy(update=lists)})
    return view.model_copy(update={"stage": stage})


AIR_ART = ClientParts(
    settings=lambda rounds, seconds: AirArtSettings(rounds=rounds, turn_seconds=seconds),
    play_round=play_turn,
    panels={TurnView: turn_panel, SketchpadView: sketchpad_panel},
    lobby_keys={"p": ("drawing", "pupil.practise")},
    cues={GuessHeard: _with_guess},
)
