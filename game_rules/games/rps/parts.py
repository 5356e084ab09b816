"""The two games of rock, paper, scissors, as the list of games has them."""

from game_rules.games.game_parts import GameParts, Messages
from game_rules.games.rps import actions, settings, views
from game_rules.games.rps.beat_the_machine import BeatTheMachine
from game_rules.games.rps.commitment import Commitment
from game_rules.games.rps.duel import Duel
from game_rules.games.rps.history import DUEL_HISTORY, MACHINE_HISTORY
from game_rules.games.rps.microbit import ThrowControls
from game_rules.games.rps.refusals import Reason

_MESSAGES = Messages(
    stage_views=[views.ThrowView],
    actions=[actions.Throw, actions.AllSent, actions.Correct],
    calls=[actions.Freeze, actions.Close],
    verdict_views=[views.MachineVerdictView, views.DuelVerdictView],
    cues=[Commitment],
    refusals=[*Reason],
)

BEAT_THE_MACHINE = GameParts(
    rules=BeatTheMachine,
    default_settings=settings.MachineSettings(),
    history=MACHINE_HISTORY,
    messages=_MESSAGES,
    microbit=ThrowControls,
    lobby_activities={},
    page_constants={
        "leadPresetsMs": settings.LEAD_PRESETS_MS,
        "usualLeadMs": settings.USUAL_LEAD_MS,
        "longestLeadMs": settings.LONGEST_LEAD_MS,
    },
)

DUEL = GameParts(
    rules=Duel,
    default_settings=settings.DuelSettings(rounds=15),
    history=DUEL_HISTORY,
    messages=_MESSAGES,
    microbit=ThrowControls,
    lobby_activities={},
    page_constants={},
)
