"""Reads the move that each hand settled on during HOLD."""

import math
from collections.abc import Sequence

from game_rules.hands.reading import Move
from game_rules.hands.recogniser import Recogniser
from game_rules.rps.actions import Seen
from game_rules.rps.schedule import SHOW_WITHIN_MS
from game_rules.rps.tape import Reel, Tape

STEADY_SHARE_OF_HANDS = 0.6
STEADY_SHARE_OF_FRAMES = 0.25


def final_moves(tapes: Sequence[Tape], recogniser: Recogniser) -> list[Seen]:
    hold = Reel.of([tape.recording for tape in tapes]).captured_between(0, math.inf)
    readings = iter(recogniser.read(hold.hands()))
    return [
        _steady(hands_ms, [next(readings).move for _ in hands_ms], blanks_ms)
        for hands_ms, blanks_ms in zip(
            hold.times_ms(with_hand=True), hold.times_ms(with_hand=False), strict=True
        )
    ]


def _steady(hands_ms: list[float], moves: list[Move | None], blanks_ms: list[float]) -> Seen:
    if not (frames := len(hands_ms) + len(blanks_ms)):
        return Seen(trouble="connection")
    if len(moves) < STEADY_SHARE_OF_FRAMES * frames:
        return Seen(trouble="hand_not_seen")
    move = max(dict.fromkeys(moves), key=moves.count)
    if not move or moves.count(move) < STEADY_SHARE_OF_HANDS * len(moves):
        return Seen(trouble="unsure")
    # It is late only on the evidence of a frame, so that a slow camera forfeits nothing.
    shown_ms = hands_ms[moves.index(move)]
    others_ms = [at_ms for at_ms, other in zip(hands_ms, moves, strict=True) if other]
    return Seen(move=move, late=any(SHOW_WITHIN_MS < ms < shown_ms for ms in blanks_ms + others_ms))
