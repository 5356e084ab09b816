"""A drawing, from the ink in the log."""

from collections.abc import Iterator
from dataclasses import dataclass
from html import escape

from game_rules.errors import UserError
from game_rules.ink.canvas import BOARD_HEIGHT, BOARD_WIDTH, PALETTE, PAPER, Mark, Op
from game_rules.model import SeatId, TeamId
from game_rules.text.names import names_meant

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
        """What was on the canvas at the end, eraser strokes included."""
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

    def svg(self) -> str:
        width, height, colours = BOARD_WIDTH, BOARD_HEIGHT, [*PALETTE.values()]
        paths = "".join(
            f'<path stroke="{colours[stroke[0].colour]}" stroke-width="{stroke[0].width}" '
            f'd="M{"".join(f"{mark.x:.1f} {mark.y:.1f} " for mark in stroke)}h0"/>\n'
            for stroke in self.strokes()
        )
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
            f'width="{width}" height="{height}" role="img" fill="none" stroke-linecap="round" '
            f'stroke-linejoin="round">\n<title>{escape(self.prompt)}</title>\n'
            f'<rect width="100%" height="100%" fill="{colours[PAPER]}"/>\n{paths}</svg>'
        )


def artist_called(name: str, artists: list[str], number: int) -> str:
    found = names_meant(name, artists)
    if len(found) == 1:
        return found[0]
    how_many = "more than one" if found else "no"
    choices = " or ".join(found or artists)
    raise UserError(f"Round {number} has {how_many} drawing by {name}; choose {choices}.")
