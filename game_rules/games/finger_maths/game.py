"""Plans Finger Maths' rounds."""

from collections.abc import Mapping, Sequence
from typing import Any

from game_rules.game import Forecast, Game, Plan, Situation
from game_rules.games.finger_maths.lanes_round import LanesRound
from game_rules.games.finger_maths.marked_round import MarkedRound
from game_rules.games.finger_maths.problems import next_problem
from game_rules.games.finger_maths.refusals import Reason
from game_rules.games.finger_maths.round import MathsRound
from game_rules.games.finger_maths.settings import FingerMathsSettings, MathsSetup
from game_rules.limits import MOST_LANES
from game_rules.refusal import Refusal
from game_rules.round import Entrant, Round

_USUAL_PROBLEM_MS = 20_000


class FingerMaths(Game[FingerMathsSettings]):
    rules_version = 2
    plays_at_front = True

    def forecast(
        self, settings: FingerMathsSettings, situation: Situation
    ) -> Forecast[FingerMathsSettings]:
        situation.check_anyone_here()
        if situation.front:
            rounds = situation.even_rounds(settings.rounds, _lanes(situation))
            whole = settings.model_copy(update={"own_pace": False})
            return Forecast(whole, rounds, _USUAL_PROBLEM_MS + LanesRound.results_ms)
        if settings.own_pace:
            if any(entrant.screenless for entrant in situation.entrants):
                raise Refusal(Reason.NEEDS_SCREENS)
            return Forecast(settings, 1, settings.rounds * _USUAL_PROBLEM_MS)
        problem_ms = min(settings.problem_seconds * 1000, _USUAL_PROBLEM_MS)
        return Forecast(settings, settings.rounds, problem_ms + MathsRound.results_ms)

    def plan(self, settings: FingerMathsSettings, situation: Situation) -> Plan:
        situation.check_anyone_here()
        setups = [MathsSetup.model_validate(each.setup) for each in situation.this_game]
        asked = [problem for setup in setups for problem in setup.problems]
        count = settings.rounds if settings.own_pace else 1
        for _ in range(count):
            asked.append(next_problem(settings.kinds, settings.up_to, asked, situation.chance))
        setup = MathsSetup(
            settings=settings, problems=asked[-count:], first=not setups, front=situation.front
        )
        prompt = "practice" if settings.own_pace else asked[-1].text
        if situation.front:
            return Plan(prompt, situation.called_up(situation.teams_next(_lanes(situation))), setup)
        return Plan(prompt, situation.entrants, setup)

    @staticmethod
    def open(entrants: Sequence[Entrant], setup: Mapping[str, Any]) -> Round:
        planned = MathsSetup.model_validate(setup)
        if not planned.front:
            return MathsRound(entrants, planned)
        return (LanesRound if planned.front.camera else MarkedRound)(entrants, planned)


def _lanes(situation: Situation) -> int:
    """With no camera to stand before, there is room for every team."""
    return MOST_LANES if situation.front and situation.front.camera else situation.teams
