"""Plays a logged round again, to see whether its inputs really give its outcomes."""

from collections.abc import Sequence
from enum import Enum, auto

from pydantic import TypeAdapter, ValidationError

from game_rules.games.all_games import RULES
from game_rules.lesson import events
from game_rules.model import BaseAction
from game_rules.protocol.game_types import RoundInput
from game_rules.refusal import Refusal
from game_rules.room.live_round import ending, open_round
from game_rules.round import Round

_ROUND_INPUT: TypeAdapter[BaseAction] = TypeAdapter(RoundInput)


class Replay(Enum):
    SAME = auto()
    DIFFERENT = auto()
    IMPOSSIBLE = auto()
    """Other rules, erased inputs, or a round that the server did not live to end."""


def replay(
    started: events.RoundStarted, inputs: Sequence[events.Played], ended: events.RoundEnded
) -> Replay:
    """Most rounds go the same way under later rules. One that does not is no sign of tampering."""
    if ended.reason == "restart" or any(played.move is None for played in inputs):
        return Replay.IMPOSSIBLE
    if _ends_as_logged(started, inputs, ended):
        return Replay.SAME
    game = RULES.get(started.game)
    same_rules = game and game.rules_version == started.rules_version
    return Replay.DIFFERENT if same_rules else Replay.IMPOSSIBLE


def played_again(started: events.RoundStarted, inputs: Sequence[events.Played]) -> Round | None:
    """The round after its last input, or None if any input goes otherwise than the log says."""
    if started.game not in RULES:
        return None
    try:
        again = open_round(started)
        for played in inputs:
            again.advance(played.at_ms)
            action = _ROUND_INPUT.validate_python(played.move)
            if again.ended or again.play(played.seat, action, played.at_ms) != played.facts:
                return None
    except Refusal, ValidationError:
        return None
    return again


def _ends_as_logged(
    started: events.RoundStarted, inputs: Sequence[events.Played], logged: events.RoundEnded
) -> bool:
    if not (again := played_again(started, inputs)):
        return False
    again.advance(logged.at_ms)
    if not again.ended:
        return False
    found = ending(started, logged.at_ms, again.ended, again.outcomes(), inputs)
    return _by_seat(found) == _by_seat(logged)


def _by_seat(ended: events.RoundEnded) -> events.RoundEnded:
    """The order of the seats means nothing, and the log's JSON does not keep it."""
    outcomes = sorted(ended.outcomes, key=lambda outcome: outcome.seat or 0)
    return ended.model_copy(update={"outcomes": outcomes})
