"""What one pupil's board shows in each game, and what its three gestures mean."""

from collections.abc import Callable, Sequence
from string import ascii_uppercase

from firmware.radio_link.events import Choice, Tilt
from game_rules.games.air_art.actions import Choose
from game_rules.games.air_art.tilt import TiltBrush
from game_rules.games.air_art.views import SketchpadView, TurnView
from game_rules.games.all_games import Action
from game_rules.games.finger_maths.actions import Answer
from game_rules.games.finger_maths.views import MathsView
from game_rules.games.rps.actions import Throw
from game_rules.games.rps.schedule import READY_MS
from game_rules.games.rps.views import ThrowView
from game_rules.microbit.orders import Cue, Glyph, Icon, Mode, Order
from game_rules.protocol.commands import Act, Use
from game_rules.protocol.frames import Pointer
from game_rules.protocol.views import PlayerView
from game_rules.throws.moves import MOVES

_NUMBERS = range(11)
_THROW_FACES: dict[str, Glyph] = {"win": Icon.HAPPY, "draw": "=", "loss": Icon.SAD}
_MATHS_FACES = {"right": Icon.HAPPY, "wrong": Icon.SAD, "no_answer": Icon.CROSS}


class Handset:
    def __init__(self, view: PlayerView) -> None:
        self._view = view
        self._brush = TiltBrush()
        self._place: int | None = None
        """In the list to pick from, once the pupil has moved."""

    def show(self, view: PlayerView) -> None:
        if _question(view) != _question(self._view):
            self._brush, self._place = TiltBrush(), None
        self._view = view

    @property
    def order(self) -> Order:
        view, stage = self._view, self._view.stage
        if view.scene.pause:
            return Order()
        if isinstance(stage, TurnView | SketchpadView) and stage.brush:
            return Order(Mode.BRUSH)
        if picking := self._picking():
            return Order(
                Mode.PICK, Icon.CROSS if self._just_wrong else picking[0][self._place or 0]
            )
        if isinstance(stage, ThrowView) and view.scene.round:
            return _throw_order(stage, view.scene.round.origin_ms)
        if isinstance(stage, MathsView) and stage.mine:
            return Order(show=_MATHS_FACES.get(stage.mine.state, Icon.DEFAULT))
        if isinstance(stage, TurnView) and stage.guessing.points is not None:
            return Order(show=Icon.HAPPY if stage.guessing.points else Icon.SAD)
        return Order()

    def choose(self, choice: Choice, made_ms: float) -> Act | None:
        """`made_ms` is on the server's clock. What was done before this round is not for it."""
        stage, shown = self._view.stage, self._view.scene.round
        if not shown or made_ms < shown.origin_ms:
            return None
        if isinstance(stage, ThrowView):
            at_ms = round(made_ms - shown.origin_ms)
            return Act(
                round=shown.id, action=Throw(move=MOVES[choice], made_ms=at_ms, input="microbit")
            )
        if not (picking := self._picking()):
            return None
        (options, action), place = picking, self._place or 0
        if choice is Choice.THIRD:
            return None if self._just_wrong else Act(round=shown.id, action=action(place))
        self._place = (place + (1 if choice is Choice.SECOND else -1)) % len(options)
        return None

    def tilt(self, tilt: Tilt, now_ms: float) -> list[Use | Pointer]:
        stage = self._view.stage
        brush = stage.brush if isinstance(stage, TurnView | SketchpadView) else None
        return self._brush.follow(tilt, brush, now_ms) if brush else []

    @property
    def _just_wrong(self) -> bool:
        """The board shows a cross, and so has no number to send, until the pupil moves."""
        stage = self._view.stage
        tried = isinstance(stage, MathsView) and stage.mine and stage.mine.tries
        return bool(tried) and self._place is None

    def _picking(self) -> tuple[Sequence[Glyph], Callable[[int], Action]] | None:
        """What there is to pick from now, and the action that sends a place in it."""
        match self._view.stage:
            case MathsView(problem=problem, mine=mine) if problem and mine:
                if mine.state == "trying":
                    asked = problem.number
                    return _NUMBERS, lambda n: Answer(problem=asked, number=n, input="microbit")
            case TurnView(choices=choices, guessing=guessing) if choices:
                if guessing.part == "guesser" and guessing.points is None:
                    return list(ascii_uppercase[: len(choices)]), lambda n: Choose(choice=n)
        return None


def _question(view: PlayerView) -> object:
    """Changes whenever there is something new to answer."""
    stage, shown = view.stage, view.scene.round
    if shown and isinstance(stage, MathsView) and stage.problem and stage.mine:
        return shown.id, stage.problem.number, len(stage.mine.tries)
    return shown and shown.id


def _throw_order(throw: ThrowView, origin_ms: int) -> Order:
    mine, schedule = throw.mine, throw.schedule
    if mine and mine.result:
        return Order(show=_THROW_FACES.get(mine.result.outcome, Icon.CROSS))
    if mine and mine.can_throw:
        cue = Cue(origin_ms + schedule.start_ms + READY_MS, origin_ms + schedule.reveal_ms)
        return Order(Mode.THROW, cue=cue)
    return Order(show=Icon.TICK if mine and mine.locked else Icon.DEFAULT)  # A lock is secret.
