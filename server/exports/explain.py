"""Why a round went as it did for one pupil, in plain sentences made from its stored facts."""

from collections.abc import Callable, Iterator, Sequence

from game_rules.game import Outcome
from game_rules.model import Facts, SeatId
from server.exports.clips import THROWING_GAMES
from server.exports.lessons import LoggedRound
from server.exports.round_log import opponent

GAME_TITLES = {
    "air-art": "Air Art",
    "rps": "Beat the Machine",
    "duel": "Duel",
    "finger-maths": "Finger Maths",
}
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
_VOIDS = {
    "teacher": "The teacher voided this round, so it gave no points.",
    "stalled": "The teacher's computer froze or slept, so this round gave no points.",
    "paused": "The game was paused in the middle of this throw, so it was played again.",
    "restart": "Handplay was restarted, so this round gave no points.",
}
_ENDINGS = {
    "skipped": "The teacher skipped the rest of the round.",
    "voided": "The teacher stopped the round.",
    "game_ended": "The teacher ended the game.",
    "artist_left": "The artist left.",
    "artist_dropped": "The artist lost their connection.",
    "guessers_left": "The guessers left.",
    "guessers_dropped": "The guessers lost their connections.",
}
_PLAIN = {
    "excused": "Excused by the teacher.",
    "watched": "Watched this round.",
    "not_reached": "Did not reach the rest.",
    "trained": "A training throw, which gives no points.",
    "not_trained": "A training throw that could not be used.",
    "late": "The move came too long after the reveal to count.",
    "replayed": "A move was lost on the way, so the throw was played again.",
}


def explain(
    played: LoggedRound, outcomes: Sequence[Outcome], name: Callable[[SeatId], str]
) -> list[str]:
    """A line for each of one seat's or team's outcomes, and then what is true of them all.

    Pupils read these too, so they hold no note of the teacher's, and name others only by `name`.
    """
    if outcomes[0].outcome == "struck_out":
        return ["The teacher struck this out, so it counts for nothing."]
    if void := played.void(outcomes[0].team):
        return [_VOIDS[void.cause]]
    facts = outcomes[0].facts
    lines = [_line(played, outcome, name) for outcome in outcomes]
    lines.append(_appeal(facts))
    if isinstance(computer_ms := facts.get("computer_ms"), int):
        lines.append(f"The computer got it after {computer_ms / 1000:.1f} s.")
    lines.append(_ENDINGS.get(str(facts.get("ended") or played.ended.reason), ""))
    return list(dict.fromkeys(filter(None, lines)))


def _line(played: LoggedRound, outcome: Outcome, name: Callable[[SeatId], str]) -> str:
    game = played.started.game
    if plain := _PLAIN.get(outcome.outcome):
        return plain
    if game in THROWING_GAMES:
        return " ".join(_throw(outcome, opponent(outcome.facts, name) or "the machine"))
    if game == "finger-maths":
        return _sum(outcome.facts)
    if outcome.outcome == "drew":
        return _drawing(played, outcome)
    return _guessing(outcome) if game == "air-art" else ""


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


def _appeal(facts: Facts) -> str:
    if facts.get("accepted"):
        return f"The teacher accepted that the move was {facts.get('move')}, and the points follow."
    if facts.get("move") and facts["move"] != facts.get("scored_move", facts["move"]):
        return (
            f"The pupil says that the move was {facts['move']}. "
            "The points follow only if the teacher accepts that."
        )
    return ""


def _because(trouble: object) -> str:
    reason = _TROUBLES.get(str(trouble))
    return f", because {reason}" if reason else ""


def _sum(facts: Facts) -> str:
    tries = [facts[key] for key in ("first_try", "second_try") if facts.get(key) is not None]
    given = f"answered {', then '.join(map(str, tries))}" if tries else "no answer"
    remark = "" if facts.get("answer") in tries else f" The answer is {facts.get('answer')}."
    return f"For “{facts.get('prompt')}”: {given}.{remark}"


def _drawing(played: LoggedRound, artist: Outcome) -> str:
    had_guessers = any(
        each.part == "guesser" and played.board_of(each.team) == played.board_of(artist.team)
        for each in played.started.entrants
    )
    if "computer_ms" in artist.facts and not had_guessers:
        return "Drew for the computer to guess."
    return "Drew, and got the mean of the guessers' points."


def _guessing(outcome: Outcome) -> str:
    if isinstance(answer_ms := outcome.facts.get("answer_ms"), int):
        return f"Guessed it after {answer_ms / 1000:.1f} s."
    guesses = outcome.facts.get("guesses")
    if not guesses:
        return "Did not get it."
    return f"Did not get it in {guesses} {'guess' if guesses == 1 else 'guesses'}."
