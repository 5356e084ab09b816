"""One pupil's micro:bit: it is shown their view, and answers with their commands."""

from typing import Any

from game_rules.games.all_games import game_showing
from game_rules.microbit.controls import Controls
from game_rules.microbit.inputs import Choice, Tilt
from game_rules.microbit.orders import Order
from game_rules.protocol.commands import Act, Use
from game_rules.protocol.frames import Pointer
from game_rules.protocol.views import PlayerView


class Handset:
    def __init__(self, view: PlayerView) -> None:
        self._view = view
        self._controls = _controls_for(view)

    def show(self, view: PlayerView) -> None:
        if _occasion(view) != _occasion(self._view):
            self._controls = _controls_for(view)
        self._view = view

    @property
    def order(self) -> Order:
        scene = self._view.scene
        if scene.pause or not self._controls:
            return Order()
        return self._controls.order(self._view.stage, scene.round.origin_ms if scene.round else 0)

    def choose(self, choice: Choice, made_ms: float) -> Act | None:
        """`made_ms` is on the server's clock. What was done before this round is not for it."""
        shown = self._view.scene.round
        if not (shown and self._controls) or made_ms < shown.origin_ms:
            return None
        action = self._controls.choose(self._view.stage, choice, round(made_ms - shown.origin_ms))
        return Act(round=shown.id, action=action) if action else None

    def tilt(self, tilt: Tilt, now_ms: float) -> list[Use | Pointer]:
        steps = self._controls.tilt(self._view.stage, tilt, now_ms) if self._controls else ()
        return [step if isinstance(step, Pointer) else Use(tool=step) for step in steps]


def _controls_for(view: PlayerView) -> Controls[Any] | None:
    return game_showing(view.stage).microbit() if view.stage else None


def _occasion(view: PlayerView) -> object:
    return view.scene.round and view.scene.round.id, view.stage and view.stage.kind
