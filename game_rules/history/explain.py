"""Why a round went as it did for one pupil, in plain sentences made from its stored facts."""

from collections.abc import Sequence

from game_rules.history.game_history import GameHistory
from game_rules.history.lessons import LoggedRound, SeatNamer
from game_rules.round import Outcome

_VOIDS = {
    "teacher": "The teacher voided this round, so it gave no points.",
    "stalled": "The teacher's computer froze or slept, so this round gave no points.",
    "absent": "A pupil who was called to the front was away, so the round was played again.",
    "paused": "This round was paused where it could not go on, so it was played again.",
    "restart": "Handplay was restarted, so this round gave no points.",
}
_ENDINGS = {
    "skipped": "The teacher skipped the rest of the round.",
    "voided": "The teacher stopped the round.",
    "game_ended": "The teacher ended the game.",
}
_SAT_OUT = {"excused": "Excused by the teacher.", "watched": "Watched this round."}


def explain(
    game: GameHistory, played: LoggedRound, outcomes: Sequence[Outcome], name: SeatNamer
) -> list[str]:
    """A line for each of one seat's or team's outcomes, and then what is true of them all.

    Pupils read these too, so they hold no note of the teacher's, and name others only by `name`.
    """
    if outcomes[0].outcome == "struck_out":
        return ["The teacher struck this out, so it counts for nothing."]
    if void := played.void(outcomes[0].team):
        return [_VOIDS[void.cause]]
    facts = outcomes[0].facts
    lines = [_SAT_OUT.get(each.outcome) or game.explain(played, each, name) for each in outcomes]
    lines += game.remarks(played, facts)
    lines.append(_ENDINGS.get(str(facts.get("ended") or played.ended.reason), ""))
    return list(dict.fromkeys(filter(None, lines)))
