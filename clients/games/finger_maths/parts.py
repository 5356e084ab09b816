"""Finger Maths, as the clients' list of games has it."""

from clients.games.client_parts import ClientParts
from clients.games.finger_maths.camera_panel import calculator_panel, maths_panel
from clients.games.finger_maths.simulated_pupil import play_round
from game_rules.games.finger_maths.settings import FingerMathsSettings
from game_rules.games.finger_maths.views import CalculatorView, MathsView

FINGER_MATHS = ClientParts(
    settings=lambda rounds, seconds: FingerMathsSettings(rounds=rounds, problem_seconds=seconds),
    play_round=play_round,
    panels={MathsView: maths_panel, CalculatorView: calculator_panel},
    lobby_keys={"f": ("calculator", "calculator.title")},
)
