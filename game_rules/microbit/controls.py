"""How a game is played with a micro:bit, which goes by its pupil's view alone."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from game_rules.microbit.inputs import Choice, Tilt
from game_rules.microbit.orders import Glyph, Mode, Order
from game_rules.model import BaseAction, BaseTool, BaseView
from game_rules.protocol.frames import Pointer


class Controls[View: BaseView](ABC):
    """One micro:bit's, for one round or lobby activity."""

    @abstractmethod
    def order(self, stage: View, origin_ms: int) -> Order:
        """What it should do and show. `origin_ms` is the round's start on the server's clock."""

    @abstractmethod
    def choose(self, stage: View, choice: Choice, at_ms: int) -> BaseAction | None:
        """Takes a gesture or button that was made at this time on the round's clock."""

    def tilt(self, stage: View, tilt: Tilt, now_ms: float) -> Sequence[BaseTool | Pointer]:
        return ()


class Picker:
    """Left and right step through some options, and the third gesture sends the one shown."""

    def __init__(self, options: Sequence[Glyph]) -> None:
        self.options = options
        self.place = 0
        self.moved = False

    @property
    def order(self) -> Order:
        return Order(Mode.PICK, self.options[self.place])

    def sends(self, choice: Choice) -> bool:
        if choice is not Choice.THIRD:
            step = 1 if choice is Choice.SECOND else -1
            self.place, self.moved = (self.place + step) % len(self.options), True
        return choice is Choice.THIRD
