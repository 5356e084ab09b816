"""Throws and verdicts in plain sentences, for the desk and the reports."""

from collections.abc import Iterator

from game_rules.games.rps.views import DuelVerdictView, MachineVerdictView, Side
from game_rules.games.rps.what_beats_what import Tally
from game_rules.history.game_history import GameVerdict, TableLine
from game_rules.history.lessons import LoggedRound, SeatNamer
from game_rules.lesson.roster import TEAM_NAMES
from game_rules.model import BaseView, Facts
from game_rules.round import Outcome

_TROUBLES = {
    "hand_not_seen": "the camera did not see the hand",
    "slow_camera": "the camera was too slow to follow the hand",
    "unsure": "the camera could not tell the move",
    "connection": "the connection was too slow or was lost",
    "server": "the teacher's computer was too slow",
    "no_history": "it knew no habits yet",
    "untrained": "it had not been trained on this hand",
    "training": "it was still being trained",
}
_UNSCORED = {
    "trained": "A training throw, which gives no points.",
    "not_trained": "A training throw that could not be used.",
    "late": "The move came too long after the reveal to count.",
    "replayed": "A move was lost on the way, so the throw was played again.",
}
_STALLED = {
    "replayed": "A connection stalled during the throw, so it was played again.",
    "late": "The connection stalled in too many throws in a row, so this one stood.",
    **dict.fromkeys(
        ("win", "draw", "loss"),
        "The connection stalled, so the pupil shares the team's result, "
        "which their move could not have changed.",
    ),
}


def explain(played: LoggedRound, outcome: Outcome, name: SeatNamer) -> str:
    rival = opponent(outcome.facts, name) or "the machine"
    if outcome.facts.get("stalled") and outcome.outcome in _STALLED:
        return _STALLED[outcome.outcome]
    return _UNSCORED.get(outcome.outcome) or " ".join(_throw(outcome, rival))


def opponent(facts: Facts, name: SeatNamer) -> str | None:
    if isinstance(seat := facts.get("opponent_seat"), int):
        return name(seat)
    return TEAM_NAMES[team] if isinstance(team := facts.get("opponent_team"), int) else None


def _throw(outcome: Outcome, rival: str) -> Iterator[str]:
    facts = outcome.facts
    if not (move := facts.get("scored_move")):
        if outcome.outcome != "stopped":
            yield f"No move was made{_because(facts.get('no_move'))}."
        return
    yield f"Played {move}, and {rival} played {facts.get('against') or 'nothing'}."
    if facts.get("side_move") not in (None, move):
        yield f"The team's move was {facts['side_move']}."
    if predicted := facts.get("predicted"):
        source = "the hand's motion" if facts.get("predicted_by") == "motion" else "habit"
        lead = f"{facts.get('lead_ms')} ms before the reveal"
        yield f"The machine predicted {predicted} from {source}, {lead}."
    elif "predicted" in facts:
        yield f"The machine chose at random{_because(facts.get('no_prediction'))}."


def appeal(played: LoggedRound, facts: Facts) -> Iterator[str]:
    move = facts.get("move")
    if facts.get("accepted"):
        yield f"The teacher accepted that the move was {move}, and the points follow."
    elif move and move != facts.get("scored_move", move):
        yield (
            f"The pupil says that the move was {move}. "
            "The points follow only if the teacher accepts that."
        )


def _because(trouble: object) -> str:
    reason = _TROUBLES.get(str(trouble))
    return f", because {reason}" if reason else ""


def verdict(view: BaseView) -> GameVerdict:
    if isinstance(view, MachineVerdictView):
        return GameVerdict(headline=_against_the_machine(view.tally))
    assert isinstance(view, DuelVerdictView)
    records = [
        TableLine(place=e.place, name=_name(e.side), won=e.won, drawn=e.drawn, lost=e.lost)
        for e in view.table
    ]
    return GameVerdict(headline=_champions(view.champions), table=records)


def _against_the_machine(tally: Tally) -> str:
    if tally.wins > tally.losses:
        return f"The class beat the machine, {tally.wins} to {tally.losses}."
    if tally.wins < tally.losses:
        return f"The machine beat the class, {tally.losses} to {tally.wins}."
    return f"The class and the machine drew, {tally.wins} each."


def _champions(sides: list[Side]) -> str:
    if not sides:
        return "There is no champion."
    return (
        f"{'Champion' if len(sides) == 1 else 'Joint champions'}: {', '.join(map(_name, sides))}."
    )


def _name(side: Side) -> str:
    return side.name or ("The machine" if side.team is None else TEAM_NAMES[side.team])
