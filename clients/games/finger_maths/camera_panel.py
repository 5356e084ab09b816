"""Finger Maths and the lobby's calculator."""

from collections.abc import Callable
from functools import partial

from clients.camera.panel import Key, Panel
from clients.camera.panel_inputs import PanelInputs
from clients.catalogue import text
from game_rules.games.finger_maths.actions import Answer, PickOperation
from game_rules.games.finger_maths.views import CalculatorView, MathsView, ProblemView
from game_rules.hands.counter import Counting
from game_rules.protocol.commands import Command, Use
from game_rules.protocol.game_types import Practise

_NUMBERS = [str(number) for number in range(11)]
_SIGNS = {"add": "+", "subtract": "−"}


def maths_panel(maths: MathsView, inputs: PanelInputs) -> Panel:
    from clients.games.finger_maths.pictures import paint_problem

    problem, mine, left_ms = maths.problem, maths.mine, inputs.left_ms(maths.ends_ms)
    if not problem:
        waiting = text("maths.hands_down" if mine else "art.watching")
        return Panel(waiting, left_ms=left_ms)

    written = " ".join(problem.terms)
    headline = text("maths.say.show", first=written) if problem.kind == "show" else written
    counting, on_text = None, None
    if mine and mine.state == "trying":
        counting, on_text = inputs.cue(Counting), _typed_answer(problem, inputs)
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
    paint = partial(paint_problem, problem, counting)
    return Panel(headline, lines, on_text=on_text, left_ms=left_ms, paint=paint)


def calculator_panel(calculator: CalculatorView, inputs: PanelInputs) -> Panel:
    first, second, *_ = *calculator.numbers, "?", "?"
    result = "?" if calculator.result is None else calculator.result
    keys = {
        "+": Key(text("maths.kind.add"), Use(tool=PickOperation(operation="add"))),
        "-": Key(text("maths.kind.subtract"), Use(tool=PickOperation(operation="subtract"))),
        "p": Key(text("practice.done"), Use(tool=Practise(on=False))),
    }
    lines = [
        text("calculator.second" if len(calculator.numbers) == 1 else "calculator.first"),
        _reading(inputs.cue(Counting)),
    ]
    return Panel(f"{first} {_SIGNS[calculator.operation]} {second} = {result}", lines, keys)


def _typed_answer(problem: ProblemView, inputs: PanelInputs) -> Callable[[str], Command | None]:
    def answer(typed: str) -> Command | None:
        if typed not in _NUMBERS:
            return None
        return inputs.act(Answer(problem=problem.number, number=int(typed)))

    return answer


def _reading(counting: Counting | None) -> str:
    if not counting or counting.state == "no_hand":
        return ""
    return text(f"maths.count.{counting.state}", count=counting.count)
