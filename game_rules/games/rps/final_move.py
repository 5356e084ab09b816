"""Reads the move that each hand settled on during HOLD."""

import math
from collections.abc import Sequence

from game_rules.games.rps.actions import Seen
from game_rules.games.rps.recordings import Recorder, Recordings
from game_rules.games.rps.schedule import SHOW_AT_FRONT_WITHIN_MS, SHOW_WITHIN_MS
from game_rules.hands.reading import Move
from game_rules.hands.recogniser import Recogniser

STEADY_SHARE_OF_HANDS = 0.6
STEADY_SHARE_OF_FRAMES = 0.25
LONGEST_CAMERA_DELAY_MS = 250
"""The most that a camera's tracker and network together are allowed, however slow they seem."""
JITTER_MS = 150


def final_moves(
    recorders: Sequence[Recorder], recogniser: Recogniser, *, at_front: bool = False
) -> list[Seen]:
    """At the front the camera is the teacher's, so no pupil can hold its frames back."""
    batch = Recordings.of([recorder.recording for recorder in recorders])
    hold = batch.captured_between(0, math.inf)
    readings = iter(recogniser.read(hold.hands()))
    seen = []
    for hands_ms, blanks_ms, received_ms, delay_ms in zip(
        hold.times_ms(with_hand=True),
        hold.times_ms(with_hand=False),
        hold.received_ms(),
        batch.frozen(0, [0] * len(recorders)).longest_delays_ms(),
        strict=True,
    ):
        moves = [next(readings).move for _ in hands_ms]
        due_ms = SHOW_WITHIN_MS + min(delay_ms, LONGEST_CAMERA_DELAY_MS) + JITTER_MS
        in_time = [move for move, ms in zip(moves, received_ms, strict=True) if ms <= due_ms]
        last_in_time = next(filter(None, reversed(in_time)), None)
        steady = _steady(moves, frames=len(hands_ms) + len(blanks_ms))
        if steady.move:
            others_ms = [at_ms for at_ms, move in zip(hands_ms, moves, strict=True) if move]
            shown_ms = hands_ms[moves.index(steady.move)]
            late = _is_late(shown_ms, others_ms, blanks_ms, at_front=at_front)
            held_back = steady.move != last_in_time and not at_front
            steady = Seen(move=steady.move, late=late, held_back=held_back)
        seen.append(steady)
    return seen


def _steady(moves: list[Move | None], frames: int) -> Seen:
    if not frames:
        return Seen(trouble="connection")
    if len(moves) < STEADY_SHARE_OF_FRAMES * frames:
        return Seen(trouble="hand_not_seen")
    move = max(dict.fromkeys(moves), key=moves.count)
    if not move or moves.count(move) < STEADY_SHARE_OF_HANDS * len(moves):
        return Seen(trouble="unsure")
    return Seen(move=move)


def _is_late(
    shown_ms: float, others_ms: list[float], blanks_ms: list[float], *, at_front: bool
) -> bool:
    """Only on the evidence of a frame, so that a slow camera forfeits nothing."""
    if at_front:  # A far hand is often lost in its swing, and takes some frames to find again.
        return any(SHOW_AT_FRONT_WITHIN_MS < ms < shown_ms for ms in others_ms)
    return any(SHOW_WITHIN_MS < ms < shown_ms for ms in blanks_ms + others_ms)
