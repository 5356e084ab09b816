"""With a micro:bit, the three gestures are the three moves."""

from game_rules.games.rps.actions import Throw
from game_rules.games.rps.schedule import READY_MS
from game_rules.games.rps.views import ThrowView
from game_rules.microbit.controls import Controls
from game_rules.microbit.inputs import Choice
from game_rules.microbit.orders import Cue, Glyph, Icon, Mode, Order
from game_rules.throws.moves import MOVES

_FACES: dict[str, Glyph] = {"win": Icon.HAPPY, "draw": "=", "loss": Icon.SAD}


class ThrowControls(Controls[ThrowView]):
    def order(self, stage: ThrowView, origin_ms: int) -> Order:
        mine, schedule = stage.mine, stage.schedule
        if mine and mine.result:
            return Order(show=_FACES.get(mine.result.outcome, Icon.CROSS))
        if mine and mine.can_throw:
            cue = Cue(origin_ms + schedule.start_ms + READY_MS, origin_ms + schedule.reveal_ms)
            return Order(Mode.THROW, cue=cue)
        return Order(show=Icon.TICK if mine and mine.locked else Icon.DEFAULT)  # A lock is secret.

    def choose(self, stage: ThrowView, choice: Choice, at_ms: int) -> Throw:
        return Throw(move=MOVES[choice], made_ms=at_ms, input="microbit")
