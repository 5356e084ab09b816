"""The JSON bodies of the teacher's HTTP requests and answers."""

from firmware.radio_link.events import Learning, Presence
from firmware.radio_link.pipe_source import PortTrouble
from game_rules.model import Model, SeatId


class OpenRoom(Model):
    simulated: bool = False


class RoomSummary(Model):
    code: str
    opened: str
    """ISO 8601, in UTC."""
    simulated: bool
    open: bool


class Address(Model):
    host: str
    adapter: str
    virtual: bool
    """A VPN or a virtual machine's, which pupils are unlikely to reach."""
    reached: bool
    """Another device has loaded a page from it."""


class JoinCheck(Model):
    addresses: list[Address]
    chosen: str


class ChooseAddress(Model):
    host: str


class MicrobitState(Model):
    seat: SeatId | None
    """Null unless it is claimed in this room."""
    pattern: str | None
    presence: Presence
    learning: Learning | None
    signal_dbm: int | None
    held_by: list[str] = []
    """Whose it is in another room, until it is claimed in this one."""


class PortState(Model):
    name: str
    trouble: PortTrouble


class Microbits(Model):
    hubs: int
    boards: list[MicrobitState]
    """This room's, and every other in earshot."""
    troubles: list[PortState]
    first_names: dict[str, str] = {}
    """What the class sees of each whole name on its list."""
