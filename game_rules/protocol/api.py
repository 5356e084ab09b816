"""The JSON bodies of the teacher's HTTP requests and answers."""

from game_rules.link.events import Learning, Presence
from game_rules.model import Model, SeatId
from game_rules.protocol.pipes import PortTrouble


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


class Link(Model):
    url: str
    qr_svg_uri: str


class BoardState(Model):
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


class Boards(Model):
    hubs: int
    boards: list[BoardState]
    """This room's, and every other in earshot."""
    troubles: list[PortState]
    first_names: dict[str, str] = {}
    """What the class sees of each whole name on its list."""
