"""Lucky Door, as the list of games has it."""

from game_rules.games.game_parts import GameParts, Messages
from game_rules.history.game_history import GameHistory
from game_rules.microbit.controls import Controls, Picker
from game_rules.microbit.inputs import Choice
from game_rules.microbit.orders import Icon, Order
from game_rules.text.catalogue import Phrase

from .game import LuckyDoor
from .messages import DOORS, DoorSettings, DoorView, PickDoor, Reason


class DoorControls(Controls[DoorView]):
    def __init__(self) -> None:
        self._picker = Picker(DOORS)

    def order(self, stage: DoorView, origin_ms: int) -> Order:
        return Order(show=Icon.TICK) if stage.picked or stage.lucky else self._picker.order

    def choose(self, stage: DoorView, choice: Choice, at_ms: int) -> PickDoor | None:
        return PickDoor(door=DOORS[self._picker.place]) if self._picker.sends(choice) else None


LUCKY_DOOR = GameParts(
    rules=LuckyDoor,
    default_settings=DoorSettings(),
    messages=Messages(stage_views=[DoorView], actions=[PickDoor], refusals=[*Reason]),
    history=GameHistory(
        title=Phrase("game.lucky-door"),
        columns=["door"],
        records_landmarks=False,
        explain=lambda played, outcome, name: [
            Phrase("door.lucky", door=played.past.setup["lucky"])
        ],
        replay=None,
        report=None,
        verdict=None,
    ),
    microbit=DoorControls,
    lobby_activities={},
    page_constants={},
)
