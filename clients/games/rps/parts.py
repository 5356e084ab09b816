"""The two games of rock, paper, scissors, as the clients' list of games has them."""

from clients.games.client_parts import ClientParts
from clients.games.rps.camera_panel import duel_verdict_panel, throw_panel
from clients.games.rps.simulated_pupil import play_throw
from clients.games.rps.throw_outbox import ThrowOutbox
from game_rules.games.rps.settings import DuelSettings, MachineSettings
from game_rules.games.rps.views import DuelVerdictView, ThrowView

BEAT_THE_MACHINE = ClientParts(
    settings=lambda rounds, _: MachineSettings(rounds=rounds),
    play_round=play_throw,
    panels={ThrowView: throw_panel},
    outbox=ThrowOutbox,
)

DUEL = ClientParts(
    settings=lambda rounds, _: DuelSettings(rounds=rounds),
    play_round=play_throw,
    panels={ThrowView: throw_panel, DuelVerdictView: duel_verdict_panel},
    outbox=ThrowOutbox,
)
