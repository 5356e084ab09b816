"""Show a number, show another, and see their sum or difference."""

from collections.abc import Sequence

from game_rules.games.finger_maths.actions import Enter, Operation, PickOperation
from game_rules.games.finger_maths.views import CalculatorView
from game_rules.hands.counter import BOTH_HANDS, FingerCounter
from game_rules.model import BaseTool
from game_rules.protocol.camera_order import CameraOrder
from game_rules.protocol.frames import Pointer, Sighting
from game_rules.refusal import Refusal
from game_rules.round import Feed, Stage, ViewContext, Viewer


class Calculator(Stage):
    def __init__(self) -> None:
        self._counter = FingerCounter(up_to=10)
        self._operation: Operation = "add"
        self._numbers: list[int] = []

    def view(self, viewer: Viewer, context: ViewContext) -> CalculatorView:
        numbers, result = self._numbers, None
        if len(numbers) == 2 and self._operation == "add":
            result = sum(numbers)
        elif len(numbers) == 2 and numbers[0] >= numbers[1]:  # They have not met negative numbers.
            result = numbers[0] - numbers[1]
        return CalculatorView(
            usable=viewer.role != "screen",
            operation=self._operation,
            numbers=numbers,
            result=result,
        )

    def feeds(self, viewer: Viewer, context: ViewContext) -> Sequence[Feed]:
        return [self._counter.signal]

    def camera_order(self, viewer: Viewer) -> CameraOrder:
        return BOTH_HANDS

    def sense(self, viewer: Viewer, sighting: Sighting, now: int) -> Enter | None:
        count = self._counter.follow(sighting)
        return None if count is None else Enter(number=count)

    def use(self, viewer: Viewer, tool: BaseTool | Pointer, now: int) -> None:
        match tool:
            case Enter():
                kept = self._numbers if len(self._numbers) < 2 else []
                self._numbers = [*kept, tool.number]
            case PickOperation():
                self._operation = tool.operation
            case _:
                raise Refusal("not_now")
