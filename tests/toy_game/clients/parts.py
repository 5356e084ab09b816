"""Lucky Door, as the clients' list of games has it."""

from game_rules.games.lucky_door.messages import DOORS, DoorSettings, DoorView, PickDoor

from clients.camera.panel import Key, Panel
from clients.camera.panel_inputs import PanelInputs
from clients.catalogue import text
from clients.games.client_parts import ClientParts
from clients.simulated.round import SimulatedRound


async def play_round(play: SimulatedRound) -> None:
    await play.act(PickDoor(door=play.chance.choice(DOORS), wish="a pony"))


def door_panel(stage: DoorView, inputs: PanelInputs) -> Panel:
    if stage.lucky:
        return Panel(text("door.lucky", door=stage.lucky), [inputs.gain])
    keys = {str(n): Key(text("door.number", door=n), inputs.act(PickDoor(door=n))) for n in DOORS}
    return Panel(text("door.pick"), keys=keys)


LUCKY_DOOR = ClientParts(
    settings=lambda rounds, seconds: DoorSettings(rounds=rounds),
    play_round=play_round,
    panels={DoorView: door_panel},
)
