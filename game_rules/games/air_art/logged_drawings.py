"""The drawings in the log, and the formats in which they are exported."""

from base64 import b64decode
from collections.abc import Iterator
from typing import Any

from game_rules.errors import UserError
from game_rules.games.air_art.actions import BoardBlanked
from game_rules.history.drawings import Drawing, artist_called
from game_rules.history.formats import ToExport
from game_rules.history.lessons import LoggedLesson, LoggedRound, find_round
from game_rules.ink.canvas import PAPER, decode_marks
from game_rules.lesson import events
from game_rules.lesson.roster import TEAM_NAMES
from game_rules.model import TeamId


def was_called(played: LoggedRound) -> bool:
    """Whether the class called out, with one camera or at the front."""
    return bool(played.started.setup.get("settings", {}).get("one_camera"))


def canvas_of(played: LoggedRound, team: TeamId | None) -> int:
    """In a race, each team has its own, but one that is too small guesses at another's."""
    setup = played.started.setup
    if team is None or setup.get("settings", {}).get("mode") != "race":
        return 0
    return int(setup.get("hosts", {}).get(str(team), team))


def drawings_in(lesson: LoggedLesson, played: LoggedRound) -> list[Drawing]:
    """One for each canvas that has ink on record."""
    if played.started.game != "air-art":
        return []
    recordings = lesson.inputs(played, events.Recorded)
    teams = {entrant.seat: entrant.team for entrant in played.started.entrants}
    guessed = {
        canvas_of(played, each.team) for each in played.outcomes if each.outcome == "guessed"
    }
    blanked = {each.board for each in lesson.notes(played, BoardBlanked)}
    drawings = []
    for recorded in recordings:
        seat = recorded.seat
        team = teams[seat] if seat else played.started.setup.get("drawing_team")
        cancelled = seat in played.cancelled if seat else played.void(team) is not None
        side = "The class" if team is None else TEAM_NAMES[team]
        drawings.append(
            Drawing(
                artist=lesson.holder(played, seat) if seat else side,
                team=team,
                prompt=played.started.prompt,
                marks=list(decode_marks(b64decode(recorded.base64 or ""))),
                seat=seat,
                guessed=canvas_of(played, team) in guessed,
                withdrawn=canvas_of(played, team) in blanked or cancelled,
            )
        )
    return [drawing for drawing in drawings if drawing.marks]


def quick_draw_records(lesson: LoggedLesson) -> Iterator[dict[str, Any]]:
    """Quick, Draw!'s raw form, which has no colours or eraser."""
    for played in lesson.rounds:
        for drawing in drawings_in(lesson, played):
            strokes = [stroke for stroke in drawing.strokes() if stroke[0].colour != PAPER]
            if strokes and not drawing.withdrawn:
                began_ms = strokes[0][0].at_ms
                yield {
                    "key_id": f"{lesson.code}-{played.number}-{drawing.seat or 0}",
                    "word": drawing.prompt,
                    "recognized": drawing.guessed,
                    "timestamp": played.time,
                    "artist": drawing.artist,
                    "simulated": lesson.simulated,
                    "drawing": [
                        list(zip(*((m.x, m.y, m.at_ms - began_ms) for m in stroke), strict=True))
                        for stroke in strokes
                    ],
                }


def cursor_path(job: ToExport) -> Iterator[bytes]:
    number, artist = job.round, job.artist
    if number is None or not job.room:
        raise UserError("A path is of one drawing; give its --room and --round.")
    drawings = drawings_in(*find_round([*job.lessons], number))
    if not drawings:
        raise UserError(f"Round {number} has no ink on record; choose a round of Air Art.")
    artists = [each.artist for each in drawings]
    if not artist and len(artists) > 1:
        listed = ", ".join(artists)
        raise UserError(f"Round {number} has drawings by {listed}; choose one with --artist.")
    chosen = drawings[artists.index(artist_called(artist, artists, number)) if artist else 0]
    yield b"frame,x,y\n"
    yield "".join(f"{frame},{x:g},{y:g}\n" for frame, x, y in chosen.path()).encode()
