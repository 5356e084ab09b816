"""Why a round went as it did for one pupil, in plain sentences made from its stored facts."""

from collections.abc import Sequence

from game_rules.history.game_history import GameHistory
from game_rules.history.lessons import LoggedRound, SeatNamer
from game_rules.round import Outcome
from game_rules.text.catalogue import Phrase

_TEACHERS_ENDINGS = ("skipped", "voided", "game_ended")
_SAT_OUT = ("excused", "watched")


def explain(
    game: GameHistory,
    played: LoggedRound,
    outcomes: Sequence[Outcome],
    name: SeatNamer,
    language: str,
) -> list[str]:
    """A line for each of one seat's or team's outcomes, and then what is true of them all.

    Pupils read these too, so they hold no note of the teacher's, and name others only by `name`.
    """
    lines = (
        " ".join(sentence.worded(language) for sentence in line)
        for line in _lines(game, played, outcomes, name)
    )
    return list(dict.fromkeys(filter(None, lines)))


def _lines(
    game: GameHistory, played: LoggedRound, outcomes: Sequence[Outcome], name: SeatNamer
) -> list[list[Phrase]]:
    if outcomes[0].outcome == "struck_out":
        return [[Phrase("why.struck_out")]]
    if void := played.void(outcomes[0].team):
        return [[Phrase(f"why.void.{void.cause}")]]
    lines = [
        [Phrase(f"why.sat_out.{each.outcome}")]
        if each.outcome in _SAT_OUT
        else [*game.explain(played, each, name)]
        for each in outcomes
    ]
    facts = outcomes[0].facts
    lines += ([remark] for remark in game.remarks(played, facts))
    if (ending := facts.get("ended") or played.ended.reason) in _TEACHERS_ENDINGS:
        lines.append([Phrase(f"why.ended.{ending}")])
    return lines
