"""One pupil's throw, frame by frame, for the desk's replay of a round."""

from game_rules.games.rps.actions import Freeze
from game_rules.games.rps.clips import hand_points, recordings_in
from game_rules.games.rps.recordings import arrivals
from game_rules.history.lessons import LoggedLesson, LoggedRound
from game_rules.lesson import events
from game_rules.model import Model, SeatId, TeamId


class ReplayFrame(Model):
    """Times count from the reveal."""

    captured_ms: int
    received_ms: int
    excluded: bool
    hand: list[list[float]] | None
    """21 points, each x and y, as fractions of the picture."""


class ReplayThrow(Model):
    cutoff_ms: int | None
    """Null in a duel, where nothing is predicted."""
    aspect: float
    frames: list[ReplayFrame]


class ThrowDetail(Model):
    throw: ReplayThrow | None = None


def throw_detail(
    lesson: LoggedLesson, played: LoggedRound, seat: SeatId | None, team: TeamId | None
) -> ThrowDetail:
    recording = recordings_in(lesson, played).get(seat)
    moves = (each.move for each in lesson.inputs(played, events.Played))
    freezes = (Freeze.model_validate(move) for move in moves if move and move["type"] == "freeze")
    waited_ms = next((each.seals[seat].waited_ms for each in freezes if seat in each.seals), 0)
    return ThrowDetail(throw=_throw(played, recording, waited_ms) if recording else None)


def _throw(played: LoggedRound, recording: bytes, waited_ms: int) -> ReplayThrow:
    schedule, frames = played.started.setup["schedule"], arrivals(recording)
    predicts = played.started.game == "rps"
    cutoff_ms = schedule["cutoff_ms"] - schedule["reveal_ms"] if predicts else None
    return ReplayThrow(
        cutoff_ms=cutoff_ms,
        aspect=frames[-1].width / frames[-1].height,
        frames=[
            ReplayFrame(
                captured_ms=round(frame.captured_ms),
                received_ms=frame.received_ms,
                excluded=cutoff_ms is not None
                and (frame.captured_ms >= cutoff_ms or frame.received_ms >= cutoff_ms + waited_ms),
                hand=(hand := hand_points(frame.landmarks)) and [point[:2] for point in hand],
            )
            for frame in frames
        ],
    )
