"""Air Art's drawings, from the ink in the log."""

from base64 import b64decode
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from game_rules.errors import UserError
from game_rules.ink.canvas import PAPER, Mark, Op, decode_marks
from game_rules.lesson import events
from game_rules.lesson.roster import TEAM_NAMES
from game_rules.model import SeatId, TeamId
from game_rules.text.names import names_meant
from server.exports.lessons import LoggedLesson, LoggedRound, find_round, lessons_in
from server.log.store import Store

PATH_FPS = 30


@dataclass(frozen=True, slots=True)
class Drawing:
    artist: str
    """With one camera, the team's name."""
    team: TeamId | None
    prompt: str
    marks: list[Mark]
    seat: SeatId | None = None
    guessed: bool = False
    withdrawn: bool = False
    """The teacher blanked or voided it, or struck its artist out."""

    def strokes(self) -> list[list[Mark]]:
        """What was on the board at the end, eraser strokes included."""
        strokes: list[list[Mark]] = []
        for mark in self.marks:
            match mark.op:
                case Op.START:
                    strokes.append([mark])
                case Op.LINE if strokes:
                    strokes[-1].append(mark)
                case Op.UNDO if strokes:
                    strokes.pop()
                case Op.CLEAR:
                    strokes.clear()
        return strokes

    def path(self) -> Iterator[tuple[int, float, float]]:
        """(frame, x, y) of the cursor, from the first mark. It rests where it was last seen."""
        moves = [mark for mark in self.marks if mark.op <= Op.AWAY]
        frames = [round((mark.at_ms - moves[0].at_ms) * PATH_FPS / 1000) for mark in moves]
        ends = [*frames[1:], *(frame + 1 for frame in frames[-1:])]
        for mark, start, end in zip(moves, frames, ends, strict=True):
            if mark.op is not Op.AWAY:
                yield from ((frame, mark.x, mark.y) for frame in range(start, end))


def drawings_of(evidence: Path, room: str, round_number: int) -> list[Drawing]:
    with Store.reading(evidence) as store:
        return drawings_in(*find_round(lessons_in(store, room), round_number))


def drawings_in(lesson: LoggedLesson, played: LoggedRound) -> list[Drawing]:
    """One for each board that has ink on record."""
    if played.started.game != "air-art":
        return []
    recordings = lesson.inputs(played, events.Recorded)
    teams = {entrant.seat: entrant.team for entrant in played.started.entrants}
    guessed = {played.board_of(each.team) for each in played.outcomes if each.outcome == "guessed"}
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
                guessed=played.board_of(team) in guessed,
                withdrawn=played.board_of(team) in played.blanked or cancelled,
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


def artist_called(name: str, artists: list[str], number: int) -> str:
    found = names_meant(name, artists)
    if len(found) == 1:
        return found[0]
    how_many = "more than one" if found else "no"
    choices = " or ".join(found or artists)
    raise UserError(f"Round {number} has {how_many} drawing by {name}; choose {choices}.")
