"""Throws and verdicts in plain sentences, for the desk and the reports."""

from collections.abc import Iterator

from game_rules.games.rps.views import DuelVerdictView, MachineVerdictView, Side
from game_rules.games.rps.what_beats_what import Tally
from game_rules.history.game_history import GameVerdict, TableLine
from game_rules.history.lessons import LoggedRound, SeatNamer
from game_rules.history.team_names import team_name
from game_rules.lesson.roster import TEAM_NAMES
from game_rules.model import BaseView, Facts
from game_rules.round import Outcome
from game_rules.text.catalogue import Phrase

_TROUBLES = (
    "hand_not_seen",
    "slow_camera",
    "unsure",
    "connection",
    "server",
    "no_history",
    "untrained",
    "training",
)
_UNSCORED = ("trained", "not_trained", "late", "replayed")


def explain(played: LoggedRound, outcome: Outcome, name: SeatNamer) -> Iterator[Phrase]:
    facts, result = outcome.facts, outcome.outcome
    if facts.get("stalled") and result in ("replayed", "late"):
        yield Phrase(f"why.rps.stalled.{result}")
    elif facts.get("stalled") and result in ("win", "draw", "loss"):
        yield Phrase("why.rps.stalled.shared")
    elif result in _UNSCORED:
        yield Phrase(f"why.rps.unscored.{result}")
    elif facts.get("scored_move"):
        yield from _throw(facts, name)
    elif result != "stopped":
        reason = _reason(facts.get("no_move"))
        yield Phrase("why.rps.no_move.because" if reason else "why.rps.no_move", reason=reason)


def opponent(facts: Facts, name: SeatNamer) -> str | None:
    """As the round log has it."""
    if isinstance(seat := facts.get("opponent_seat"), int):
        return name(seat)
    return TEAM_NAMES[team] if isinstance(team := facts.get("opponent_team"), int) else None


def _throw(facts: Facts, name: SeatNamer) -> Iterator[Phrase]:
    move, against = _move(facts["scored_move"]), _move(facts.get("against"))
    if isinstance(seat := facts.get("opponent_seat"), int):
        yield Phrase("why.rps.played", move=move, rival=name(seat), against=against)
    elif isinstance(team := facts.get("opponent_team"), int):
        yield Phrase("why.rps.played_team", move=move, team=team_name(team), against=against)
    else:
        yield Phrase("why.rps.played_machine", move=move, against=against)
    if facts.get("side_move") not in (None, facts["scored_move"]):
        yield Phrase("why.rps.team_move", move=_move(facts["side_move"]))
    if predicted := facts.get("predicted"):
        source = "motion" if facts.get("predicted_by") == "motion" else "habit"
        yield Phrase(f"why.rps.predicted.{source}", move=_move(predicted), ms=facts.get("lead_ms"))
    elif "predicted" in facts:
        reason = _reason(facts.get("no_prediction"))
        yield Phrase("why.rps.random.because" if reason else "why.rps.random", reason=reason)


def appeal(played: LoggedRound, facts: Facts) -> Iterator[Phrase]:
    move = facts.get("move")
    if facts.get("accepted"):
        yield Phrase("why.rps.accepted", move=_move(move))
    elif move and move != facts.get("scored_move", move):
        yield Phrase("why.rps.appealed", move=_move(move))


def _move(logged: object) -> Phrase:
    return Phrase(f"move.{logged or 'none'}")


def _reason(trouble: object) -> Phrase | None:
    return Phrase(f"why.rps.trouble.{trouble}") if trouble in _TROUBLES else None


def verdict(view: BaseView, language: str) -> GameVerdict:
    def name(side: Side) -> str:
        unnamed = Phrase("rps.machine") if side.team is None else team_name(side.team)
        return side.name or unnamed.worded(language)

    if isinstance(view, MachineVerdictView):
        return GameVerdict(headline=_against_the_machine(view.tally).worded(language))
    assert isinstance(view, DuelVerdictView)
    records = [
        TableLine(place=e.place, name=name(e.side), won=e.won, drawn=e.drawn, lost=e.lost)
        for e in view.table
    ]
    headline = _champions([name(each) for each in view.champions])
    return GameVerdict(headline=headline.worded(language), table=records)


def _against_the_machine(tally: Tally) -> Phrase:
    if tally.wins > tally.losses:
        return Phrase("verdict.rps.class", wins=tally.wins, losses=tally.losses)
    if tally.wins < tally.losses:
        return Phrase("verdict.rps.machine", wins=tally.wins, losses=tally.losses)
    return Phrase("verdict.rps.drawn", wins=tally.wins)


def _champions(names: list[str]) -> Phrase:
    if not names:
        return Phrase("verdict.duel.nobody")
    return Phrase("verdict.duel.champions" if names[1:] else "verdict.duel.champion", names=names)
