"""Scores a throw of Duel from its moves, as it ends and again after a correction."""

from collections import defaultdict
from collections.abc import Sequence

from game_rules.games.rps.appeals import move_to_score
from game_rules.games.rps.settings import DuelSetup
from game_rules.games.rps.what_beats_what import POINTS, move_in, result_of
from game_rules.hands.reading import Move
from game_rules.round import Outcome

_NO_SAY = ("late", "excused", "struck_out")
_RESULTS = ("win", "draw", "loss")


def side_move(setup: DuelSetup, made: Sequence[Move | None]) -> Move | None:
    """The commonest among its members'."""
    return max(setup.tie_order, key=made.count) if any(made) else None


def rescored(setup: DuelSetup, outcomes: Sequence[Outcome]) -> list[Outcome]:
    """A seat that is struck out made no move. A throw that was replayed stays so."""
    made: defaultdict[int | None, list[Move | None]] = defaultdict(list)
    for outcome in filter(_was_scored, outcomes):
        made[setup.settings.side_of(outcome)].append(_vote(outcome))

    def again(outcome: Outcome) -> Outcome:
        side = setup.settings.side_of(outcome)
        rival, move = setup.rival_of(side), side_move(setup, made[side])
        machines = move_in(outcome.facts, "against")
        against = machines if rival is None else side_move(setup, made[rival])
        result = result_of(move, against)
        outcome = outcome.with_facts({"side_move": move, "against": against, "side_result": result})
        vote = _vote(outcome)
        if not (vote or (outcome.facts.get("stalled") and outcome.outcome in _RESULTS)):
            return outcome
        scored = outcome.model_copy(update={"outcome": result, "points": POINTS.get(result, 0)})
        return scored.with_facts({"scored_move": vote})

    return [again(each) if _was_scored(each) else each for each in outcomes]


def _was_scored(outcome: Outcome) -> bool:
    return outcome.facts.get("side_result") not in (None, "replayed")


def _vote(outcome: Outcome) -> Move | None:
    return None if outcome.outcome in _NO_SAY else move_to_score(outcome)
