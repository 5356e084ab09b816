"""One canvas's drawing and guesses, for the desk's replay of a round."""

from game_rules.games.air_art.logged_drawings import canvas_of, drawings_in, was_called
from game_rules.games.air_art.logged_guesses import LoggedGuess, guesses_in
from game_rules.games.air_art.settings import LOOK_UP_MS, READY_MS
from game_rules.history.drawings import Drawing
from game_rules.history.lessons import LoggedLesson, LoggedRound
from game_rules.lesson import events
from game_rules.model import Model, SeatId, TeamId


class ReplayGuess(Model):
    seat: SeatId
    name: str
    at_ms: int
    text: str | None
    verdict: str


class ReplayDrawing(Model):
    artist: str | None
    """Null where a team or the class drew, and then it is the round's only drawing."""
    team: TeamId | None
    """Null where the whole class drew."""
    withdrawn: bool
    marks: list[list[float]]
    """Each is op, at_ms, x, y, colour, width."""
    svg: str


class DrawingDetail(Model):
    began_ms: int = 0
    """When drawing began. The page counts from here, as `why` does."""
    drawing: ReplayDrawing | None = None
    guesses: list[ReplayGuess] = []


def drawing_detail(
    lesson: LoggedLesson, played: LoggedRound, seat: SeatId | None, team: TeamId | None
) -> DrawingDetail:
    canvas = canvas_of(played, team)
    drawings = (d for d in drawings_in(lesson, played) if canvas_of(played, d.team) == canvas)
    guesses = [g for g in guesses_in(lesson, played) if canvas_of(played, g.team) == canvas]
    return DrawingDetail(
        began_ms=_drawing_began_ms(lesson, played, guesses),
        drawing=next((_drawing(lesson, each) for each in drawings), None),
        guesses=[
            ReplayGuess(seat=g.seat, name=g.player, at_ms=g.at_ms, text=g.text, verdict=g.verdict)
            for g in guesses
        ],
    )


def _drawing_began_ms(lesson: LoggedLesson, played: LoggedRound, guesses: list[LoggedGuess]) -> int:
    for outcome in played.outcomes:
        if isinstance(began_ms := outcome.facts.get("began_ms"), int):
            return began_ms
    if was_called(played):
        inputs = lesson.inputs(played, events.Played)
        return next((each.at_ms for each in inputs if each.move == {"type": "begin"}), 0)
    answers_ms = {each.seat: each.facts.get("answer_ms") for each in played.outcomes}
    for guess in guesses:  # An answer's time leaves out any wait for the artist's camera.
        if guess.verdict == "right" and isinstance(answer_ms := answers_ms[guess.seat], int):
            return guess.at_ms - answer_ms
    ready_ms = READY_MS if played.started.setup["artist_has_screen"] else LOOK_UP_MS
    return min(ready_ms, played.ended.at_ms)


def _drawing(lesson: LoggedLesson, drawing: Drawing) -> ReplayDrawing:
    by_pupil = drawing.seat and not lesson.roster.seats[drawing.seat].stands_for_team
    return ReplayDrawing(
        artist=drawing.artist if by_pupil else None,
        team=drawing.team,
        withdrawn=drawing.withdrawn,
        marks=[list(mark) for mark in drawing.marks],
        svg=drawing.svg(),
    )
