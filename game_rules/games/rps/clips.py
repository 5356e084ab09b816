"""Recorded throws, as clips that `handplay evaluate throws` reads."""

from base64 import b64decode
from collections.abc import Iterator
from typing import Any

from game_rules.games.rps.recordings import Arrival, arrivals
from game_rules.history.lessons import CANCELLED, LoggedLesson, LoggedRound
from game_rules.lesson import events
from game_rules.model import SeatId
from game_rules.protocol.frames import LANDMARK_SCALE, WORLD_SCALE, unpacked


def recordings_in(lesson: LoggedLesson, played: LoggedRound) -> dict[SeatId | None, bytes]:
    if played.started.game not in ("rps", "duel"):
        return {}
    recorded = lesson.inputs(played, events.Recorded)
    return {each.seat: b64decode(each.base64) for each in recorded if each.base64}


def hand_points(landmarks: bytes, scale: int = LANDMARK_SCALE) -> list[list[float]] | None:
    hands = unpacked(landmarks, scale).astype(float).round(5).tolist()
    return hands[0] if hands else None


def clip_records(lesson: LoggedLesson) -> Iterator[dict[str, Any]]:
    """Those whose move the camera read or the pupil confirmed."""
    for played in lesson.rounds:
        recordings = recordings_in(lesson, played)
        for outcome in played.outcomes:
            seat, facts = outcome.seat, outcome.facts
            labelled = facts.get("move") and facts.get("input") == "camera"
            if not (seat and seat in recordings and labelled) or outcome.outcome in CANCELLED:
                continue
            if frames := [each for each in arrivals(recordings[seat]) if each.captured_ms <= 0]:
                yield {
                    "label": facts["move"],
                    "person": lesson.holder(played, seat),
                    "room": lesson.code,
                    "round": played.number,
                    "simulated": lesson.simulated,
                    "width": frames[-1].width,
                    "height": frames[-1].height,
                    # A clip's last frame is taken for the reveal, so an empty one marks it exactly.
                    "frames": [*map(_frame, frames), {"t_ms": 0, "image": None}],
                }


def _frame(arrival: Arrival) -> dict[str, Any]:
    return {
        "t_ms": round(arrival.captured_ms, 1),
        "received_ms": arrival.received_ms,
        "image": hand_points(arrival.landmarks),
        "world": hand_points(arrival.world_landmarks, WORLD_SCALE),
    }
