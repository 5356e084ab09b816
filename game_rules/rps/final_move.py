"""Reads the move that each hand settled on during HOLD."""

import math
from collections import Counter
from collections.abc import Sequence

from game_rules.hands.recogniser import Recogniser
from game_rules.protocol.frames import Sighting, read_frames
from game_rules.rps.actions import Seen
from game_rules.rps.schedule import SHOW_WITHIN_MS
from game_rules.rps.tape import Tape

STEADY_SHARE_OF_HANDS = 0.6
STEADY_SHARE_OF_FRAMES = 0.25


def final_moves(tapes: Sequence[Tape], recogniser: Recogniser) -> list[Seen]:
    holds = [tape.captured_between(0, math.inf) for tape in tapes]
    frames = [arrival.frame for hold in holds for arrival in hold]
    sightings = iter(read_frames(frames, recogniser) if frames else ())
    return [_steady([(each.captured_ms, next(sightings)) for each in hold]) for hold in holds]


def _steady(hold: Sequence[tuple[float, Sighting]]) -> Seen:
    if not hold:
        return Seen(trouble="connection")
    shown = [(at_ms, each.readings[0].move if each.readings else "no hand") for at_ms, each in hold]
    hands = [move for _, move in shown if move != "no hand"]
    if len(hands) < STEADY_SHARE_OF_FRAMES * len(shown):
        return Seen(trouble="hand_not_seen")
    [(move, frames)] = Counter(hands).most_common(1)
    if not move or frames < STEADY_SHARE_OF_HANDS * len(hands):
        return Seen(trouble="unsure")
    # It is late only on the evidence of a frame, so that a slow camera forfeits nothing.
    before = shown[: [each for _, each in shown].index(move)]
    return Seen(move=move, late=any(at_ms > SHOW_WITHIN_MS and each for at_ms, each in before))
