"""One finished round, from one pupil's side."""

from pathlib import Path

from game_rules.game import Outcome
from game_rules.games.air_art.settings import LOOK_UP_MS, READY_MS
from game_rules.games.rps.recordings import arrivals
from game_rules.lesson import events
from game_rules.lesson.roster import TEAM_NAMES
from game_rules.model import SeatId, TeamId
from game_rules.protocol.commands import Accept, UndoCorrection
from server.desk import bodies
from server.exports.clips import hand_points, recordings_in
from server.exports.drawings import Drawing, drawings_in
from server.exports.explain import explain
from server.exports.guesses import LoggedGuess, guesses_in
from server.exports.lessons import LoggedLesson, LoggedRound, find_round, lessons_in
from server.exports.reports.pages import drawing_svg
from server.log.store import Store


def round_replay(
    evidence: Path, room: str, number: int, seat: SeatId | None, team: TeamId | None
) -> bodies.RoundReplay:
    """Shows the seat, or else the first of the team, or else the first of all."""
    with Store.reading(evidence) as store:
        lesson, played = find_round(lessons_in(store, room), number)
        parts = _parts(lesson, played)
        shown = min(parts, key=lambda each: (each.seat != seat, each.team != team), default=None)
        board = played.board_of(shown.team if shown else None)
        drawings = (d for d in drawings_in(lesson, played) if played.board_of(d.team) == board)
        guesses = [g for g in guesses_in(lesson, played) if played.board_of(g.team) == board]
        recording = recordings_in(lesson, played).get(shown.seat if shown else None)
        numbers = [each.number for each in lesson.rounds]
        return bodies.RoundReplay(
            number=number,
            number_in_game=played.number_in_game,
            game=played.started.game,
            prompt=played.started.prompt,
            began_ms=_drawing_began_ms(lesson, played, guesses),
            length_ms=played.ended.at_ms,
            earlier=max((each for each in numbers if each < number), default=None),
            later=min((each for each in numbers if each > number), default=None),
            parts=parts,
            shown=parts.index(shown) if shown else None,
            drawing=next(map(_drawing, drawings), None),
            guesses=[
                bodies.ReplayGuess(
                    seat=g.seat, name=g.player, at_ms=g.at_ms, text=g.text, verdict=g.verdict
                )
                for g in guesses
            ],
            throw=_throw(played, recording) if recording else None,
        )


def _parts(lesson: LoggedLesson, played: LoggedRound) -> list[bodies.ReplayPart]:
    grouped: dict[tuple[TeamId, SeatId | None], list[Outcome]] = {}
    for outcome in played.outcomes:
        grouped.setdefault((outcome.team, outcome.seat), []).append(outcome)
    seat_gains, team_gains = played.past.seat_points, played.past.team_points
    return [
        bodies.ReplayPart(
            seat=seat,
            name=lesson.name(seat) if seat else TEAM_NAMES[team],
            team=team,
            points=seat_gains.get(seat, 0) if seat else team_gains.get(team, 0),
            why=explain(played, outcomes, lesson.name),
            appeal=_appeal(played, seat),
        )
        for (team, seat), outcomes in grouped.items()
    ]


def _appeal(played: LoggedRound, seat: SeatId | None) -> Accept | UndoCorrection | None:
    if not (seat and played.appeal(seat)):
        return None
    accepted = events.AmendmentAccepted(round=played.number, seat=seat)
    for made in played.results.corrections.values():
        if made.event == accepted:
            return UndoCorrection(correction=made.number)
    return Accept(round=played.number, seat=seat)


def _drawing_began_ms(lesson: LoggedLesson, played: LoggedRound, guesses: list[LoggedGuess]) -> int:
    if played.started.game != "air-art":
        return 0
    if played.one_camera:
        inputs = lesson.inputs(played, events.Played)
        return next((each.at_ms for each in inputs if each.move == {"type": "begin"}), 0)
    answers_ms = {each.seat: each.facts.get("answer_ms") for each in played.outcomes}
    for guess in guesses:  # An answer's time leaves out any wait for the artist's camera.
        if guess.verdict == "right" and isinstance(answer_ms := answers_ms[guess.seat], int):
            return guess.at_ms - answer_ms
    ready_ms = READY_MS if played.started.setup["artist_has_screen"] else LOOK_UP_MS
    return min(ready_ms, played.ended.at_ms)


def _drawing(drawing: Drawing) -> bodies.ReplayDrawing:
    return bodies.ReplayDrawing(
        artist=drawing.artist,
        withdrawn=drawing.withdrawn,
        marks=[list(mark) for mark in drawing.marks],
        svg=drawing_svg(drawing),
    )


def _throw(played: LoggedRound, recording: bytes) -> bodies.ReplayThrow:
    schedule, frames = played.started.setup["schedule"], arrivals(recording)
    predicts = played.started.game == "rps"
    cutoff_ms = schedule["cutoff_ms"] - schedule["reveal_ms"] if predicts else None
    return bodies.ReplayThrow(
        cutoff_ms=cutoff_ms,
        aspect=frames[-1].width / frames[-1].height,
        frames=[
            bodies.ReplayFrame(
                captured_ms=round(frame.captured_ms),
                received_ms=frame.received_ms,
                excluded=cutoff_ms is not None and frame.received_ms >= cutoff_ms,
                hand=(hand := hand_points(frame.landmarks)) and [point[:2] for point in hand],
            )
            for frame in frames
        ],
    )
