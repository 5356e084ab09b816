"""The JSON bodies of the teacher's HTTP requests and answers."""

from game_rules.model import Model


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
