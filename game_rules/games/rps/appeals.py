"""A pupil's word that the camera misread them. It changes points only if the teacher accepts it."""

from collections.abc import Sequence

from game_rules.games.rps.actions import AllSent, Correct, Throw
from game_rules.games.rps.views import MyAppeal
from game_rules.games.rps.what_beats_what import move_in
from game_rules.hands.reading import Move
from game_rules.model import BaseAction, Facts, SeatId
from game_rules.refusal import Refusal
from game_rules.round import Outcome, PastRound, Viewer

FACTS_NEEDED = ("move", "scored_move", "no_move", "against", "input", "confirmed")


def amend(past: PastRound, seat: SeatId | None, action: BaseAction) -> Facts:
    """Naming the action that is on record changes nothing, and nor does a second tap."""
    if isinstance(action, AllSent):
        return {}
    outcome = next((each for each in past.outcomes if each.seat == seat), None)
    if outcome and isinstance(action, Throw | Correct):
        if action.move == outcome.facts.get("move"):
            return {}
        at_front = bool(past.setup.get("front"))
        if isinstance(action, Correct) and can_appeal(outcome, at_front=at_front):
            return {"move": action.move}
    raise Refusal("too_late")


def can_appeal(outcome: Outcome, *, at_front: bool = False) -> bool:
    """At the front it is the teacher who appeals, against the camera or a slip of their own."""
    facts = outcome.facts
    if at_front:
        return outcome.outcome in ("win", "draw", "loss", "no_throw") and not claimed_move(outcome)
    if facts.get("input") != "camera" or facts.get("confirmed") or claimed_move(outcome):
        return False
    unread = outcome.outcome == "no_throw" and facts["no_move"] == "unsure"
    return unread or outcome.outcome in ("win", "draw", "loss")


def claimed_move(outcome: Outcome) -> Move | None:
    move, facts = move_in(outcome.facts, "move"), outcome.facts
    return move if facts.get("accepted") or move != facts.get("scored_move") else None


def move_to_score(outcome: Outcome) -> Move | None:
    return move_in(outcome.facts, "move" if outcome.facts.get("accepted") else "scored_move")


class LastThrow:
    """The latest that ran its course. Pages offer an appeal against it until the next has."""

    def __init__(self, rounds: Sequence[PastRound]) -> None:
        thrown = (p for p in reversed(rounds) if any("move" in o.facts for o in p.outcomes))
        past = next(thrown, None)
        self.number = past.number if past else 0
        self.outcomes = {each.seat: each for each in past.outcomes} if past else {}

    def appeal(self, viewer: Viewer) -> MyAppeal | None:
        outcome = self.outcomes.get(viewer.seat)
        if not outcome or not (can_appeal(outcome) or claimed_move(outcome)):
            return None
        return MyAppeal(
            round=self.number,
            scored=move_in(outcome.facts, "scored_move"),
            claimed=claimed_move(outcome),
            accepted=bool(outcome.facts.get("accepted")),
        )
