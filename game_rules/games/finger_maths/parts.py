"""Finger Maths, as the list of games has it."""

from game_rules.games.finger_maths import actions, views
from game_rules.games.finger_maths.calculator import Calculator
from game_rules.games.finger_maths.game import FingerMaths
from game_rules.games.finger_maths.history import HISTORY
from game_rules.games.finger_maths.microbit import MathsControls
from game_rules.games.finger_maths.refusals import Reason
from game_rules.games.finger_maths.settings import FingerMathsSettings
from game_rules.games.game_parts import GameParts, Messages
from game_rules.hands.counter import Counting

FINGER_MATHS = GameParts(
    rules=FingerMaths,
    default_settings=FingerMathsSettings(),
    messages=Messages(
        stage_views=[views.MathsView, views.CalculatorView],
        actions=[actions.Answer, actions.RevealAnswer, actions.MarkTeam],
        tools=[actions.Enter, actions.PickOperation],
        cues=[Counting, views.LaneHolds],
        refusals=[*Reason],
    ),
    history=HISTORY,
    microbit=MathsControls,
    lobby_activities={"calculator": Calculator},
    page_constants={},
)
