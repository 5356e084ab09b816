"""With a micro:bit, a pupil steps to a number and sends it."""

from game_rules.games.finger_maths.actions import Answer
from game_rules.games.finger_maths.views import CalculatorView, MathsView
from game_rules.microbit.controls import Controls, Picker
from game_rules.microbit.inputs import Choice
from game_rules.microbit.orders import Icon, Mode, Order

_FACES = {"right": Icon.HAPPY, "wrong": Icon.SAD, "no_answer": Icon.CROSS}


class MathsControls(Controls[MathsView | CalculatorView]):
    """After a wrong try it shows a cross, and so has no number to send, until the pupil moves."""

    def __init__(self) -> None:
        self._pickers: dict[tuple[int, int], Picker] = {}
        """By problem, and by the tries already spent on it."""

    def order(self, stage: MathsView | CalculatorView, origin_ms: int) -> Order:
        if not (isinstance(stage, MathsView) and (mine := stage.mine)):
            return Order()
        if not (stage.problem and mine.state == "trying"):
            return Order(show=_FACES.get(mine.state, Icon.DEFAULT))
        picker = self._picker(stage.problem.number, len(mine.tries))
        return picker.order if picker.moved or not mine.tries else Order(Mode.PICK, Icon.CROSS)

    def choose(
        self, stage: MathsView | CalculatorView, choice: Choice, at_ms: int
    ) -> Answer | None:
        match stage:
            case MathsView(problem=problem, mine=mine) if problem and mine:
                picker = self._picker(problem.number, len(mine.tries))
                sends = mine.state == "trying" and picker.sends(choice)
                if sends and (picker.moved or not mine.tries):
                    return Answer(problem=problem.number, number=picker.place, input="microbit")
        return None

    def _picker(self, problem: int, tries: int) -> Picker:
        return self._pickers.setdefault((problem, tries), Picker(range(11)))
