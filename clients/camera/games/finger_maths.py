"""Finger Maths and the lobby's calculator."""

from collections.abc import Callable
from functools import partial

import cv2
from cv2.typing import MatLike

from clients.camera.drawing import COLOURS, INK, sheet, write_centred
from clients.camera.games.moment import Moment
from clients.camera.panel import Key, Panel
from clients.catalogue import text
from game_rules.games.finger_maths.actions import Answer, PickOperation
from game_rules.games.finger_maths.views import CalculatorView, Counting, MathsView, ProblemView
from game_rules.protocol.commands import Command, Use
from game_rules.protocol.game_types import Practise

_NUMBERS = [str(number) for number in range(11)]
_SIGNS = {"add": "+", "subtract": "−"}
_THING_COLOURS = {"first": "blue", "second": "orange", "taken": "blue", "gap": "black"}
_MIDDLE, _IN_A_ROW, _SPACING, _RADIUS = 400, 5, 120, 44


def maths_panel(maths: MathsView, moment: Moment) -> Panel:
    problem, mine, left_ms = maths.problem, maths.mine, moment.left_ms(maths.ends_ms)
    if not problem:
        waiting = text("maths.hands_down" if mine else "art.watching")
        return Panel(waiting, left_ms=left_ms)

    written = " ".join(problem.terms)
    headline = text("maths.say.show", first=written) if problem.kind == "show" else written
    counting, on_text = None, None
    if mine and mine.state == "trying":
        counting, on_text = moment.cue(Counting), _typed_answer(problem, moment)
        again = text("program.maths.again", number=mine.tries[-1]) if mine.tries else ""
        lines = [again, text("program.maths.answer"), _reading(counting)]
    elif mine and mine.state == "right":
        lines = [text("art.right", points=mine.points)]
    elif mine and mine.state == "excused":
        lines = [text("pupil.excused")]
    elif problem.answer is not None:
        lines = [f"{text('art.it_was')} {problem.answer}"]
    else:
        lines = [text("art.watching")]
    paint = partial(_paint_problem, problem, counting)
    return Panel(headline, lines, on_text=on_text, left_ms=left_ms, paint=paint)


def calculator_panel(calculator: CalculatorView, moment: Moment) -> Panel:
    first, second, *_ = *calculator.numbers, "?", "?"
    result = "?" if calculator.result is None else calculator.result
    keys = {
        "+": Key(text("maths.kind.add"), Use(tool=PickOperation(operation="add"))),
        "-": Key(text("maths.kind.subtract"), Use(tool=PickOperation(operation="subtract"))),
        "p": Key(text("practice.done"), Use(tool=Practise(on=False))),
    }
    lines = [
        text("calculator.second" if len(calculator.numbers) == 1 else "calculator.first"),
        _reading(moment.cue(Counting)),
    ]
    return Panel(f"{first} {_SIGNS[calculator.operation]} {second} = {result}", lines, keys)


def _typed_answer(problem: ProblemView, moment: Moment) -> Callable[[str], Command | None]:
    def answer(typed: str) -> Command | None:
        if typed not in _NUMBERS:
            return None
        return moment.act(Answer(problem=problem.number, number=int(typed)))

    return answer


def _reading(counting: Counting | None) -> str:
    if not counting or counting.state == "no_hand":
        return ""
    return text(f"maths.count.{counting.state}", count=counting.count)


def _paint_problem(problem: ProblemView, counting: Counting | None) -> MatLike:
    """Numerals, things to count, and the count that is being read: no words."""
    canvas = sheet()
    told = "?" if problem.answer is None else str(problem.answer)
    write_centred(canvas, " ".join(problem.terms).replace("?", told), _MIDDLE, 140, 120)
    for place, thing in enumerate(problem.picture):
        row, column = divmod(place, _IN_A_ROW)
        x, y = _MIDDLE + (column - _IN_A_ROW // 2) * _SPACING, 240 + row * _SPACING
        colour, thickness = COLOURS[_THING_COLOURS[thing]], 4 if thing == "gap" else cv2.FILLED
        if thing == "second":  # Another shape, since colour must not be the only signal.
            cv2.rectangle(canvas, (x - 40, y - 40, 80, 80), colour, thickness)
        else:
            cv2.circle(canvas, (x, y), _RADIUS, colour, thickness, cv2.LINE_AA)
        if thing == "taken":
            cv2.drawMarker(canvas, (x, y), INK, cv2.MARKER_TILTED_CROSS, 2 * _RADIUS, 8)
        if place in problem.to_count:
            write_centred(canvas, str(problem.to_count.index(place) + 1), x, y + 17, 48)
    if counting and counting.state == "holding":
        write_centred(canvas, str(counting.count), _MIDDLE, 560, 120, COLOURS["green"])
    return canvas
