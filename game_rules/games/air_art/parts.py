"""Air Art, as the list of games has it."""

from game_rules.games.air_art import actions, air_palette, guess_list, views
from game_rules.games.air_art.game import AirArt
from game_rules.games.air_art.history import HISTORY
from game_rules.games.air_art.microbit import ArtControls
from game_rules.games.air_art.refusals import Reason
from game_rules.games.air_art.settings import AirArtSettings
from game_rules.games.air_art.sketchpad import Sketchpad
from game_rules.games.game_parts import GameParts, Messages
from game_rules.ink.pen_mapping import PenMapping

AIR_ART = GameParts(
    rules=AirArt,
    default_settings=AirArtSettings(),
    messages=Messages(
        stage_views=[views.TurnView, views.SketchpadView],
        actions=[
            actions.Guess,
            actions.Choose,
            actions.Begin,
            actions.ShowPrompt,
            actions.Award,
            actions.AwaitCamera,
        ],
        calls=[actions.ComputerGuess],
        tools=[actions.PickBrush, actions.Undo, actions.Clear, actions.TakeDown],
        commands=[actions.Blank],
        cues=[views.GuessHeard, views.AirPaletteView, PenMapping],
        notes=[actions.BoardBlanked],
        refusals=[*Reason],
    ),
    history=HISTORY,
    microbit=ArtControls,
    lobby_activities={"drawing": Sketchpad},
    page_constants={
        "guessesShown": guess_list.SHOWN,
        "guessesShownToTeacher": guess_list.SHOWN_TO_TEACHER,
        "airButtons": [button._asdict() for button in air_palette.BUTTONS],
        "airButtonRadius": air_palette.RADIUS,
        "airHoldMs": air_palette.HOLD_MS,
    },
)
