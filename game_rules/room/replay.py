"""Plays a logged round again, to see whether its inputs really give its outcomes."""

from collections.abc import Sequence
from enum import Enum, auto

from pydantic import TypeAdapter, ValidationError

from game_rules.game import Arrive, Presence, Round, Stop
from game_rules.games import GAMES, Action, Call
from game_rules.model import Model
from game_rules.refusal import Refusal
from game_rules.room import events
from game_rules.room.play import ending, open_round

_MOVE: TypeAdapter[Model] = TypeAdapter(Action | Call | Arrive | Presence | Stop)


class Replay(Enum):
    SAME = auto()
    DIFFERENT = auto()
    IMPOSSIBLE = auto()
    """Other rules, erased inputs, or a round that the server did not live to end."""


def replay(
    started: events.RoundStarted, inputs: Sequence[events.Played], ended: events.RoundEnded
) -> Replay:
    if ended.reason == "restart" or not can_replay(started, inputs):
        return Replay.IMPOSSIBLE
    if not (again := played_again(started, inputs)):
        return Replay.DIFFERENT
    again.advance(ended.at_ms)
    if not again.ended:
        return Replay.DIFFERENT
    same = ending(started, ended.at_ms, again.ended, again.outcomes(), inputs) == ended
    return Replay.SAME if same else Replay.DIFFERENT


def can_replay(started: events.RoundStarted, inputs: Sequence[events.Played]) -> bool:
    game = GAMES.get(started.game)
    same_rules = game is not None and game.rules_version == started.rules_version
    return same_rules and all(played.move is not None for played in inputs)


def played_again(started: events.RoundStarted, inputs: Sequence[events.Played]) -> Round | None:
    """The round after its last input, or None if any input goes otherwise than the log says."""
    try:
        again = open_round(started)
        for played in inputs:
            again.advance(played.at_ms)
            move = _MOVE.validate_python(played.move)
            if again.ended or again.play(played.seat, move, played.at_ms) != played.facts:
                return None
    except (Refusal, ValidationError):
        return None
    return again
