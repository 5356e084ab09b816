"""What the link tells the server."""

from dataclasses import dataclass
from typing import Literal

from game_rules.microbit.inputs import Choice, Tilt

MicrobitId = str
"""A board's public key, in hex. It never changes and is no secret, so it is all a claim needs."""

Pipe = str
"""The caller's name for one serial port: on this machine, in a browser or behind a bridge."""

Presence = Literal["unclaimed", "connected", "away"]
"""A claimed board is away until it first answers, and again whenever it falls silent."""

Learning = Literal["untrained", "training", "trained"]


@dataclass(frozen=True, slots=True)
class MicrobitSeen:
    """A board's state. As an event, it comes when more than the signal or the pipe changes."""

    board: MicrobitId
    presence: Presence
    pattern: str | None
    """The heights of the five bars on an unclaimed board, from the left, such as "31425"."""
    learning: Learning | None
    """None until the board has been heard."""
    signal_dbm: int | None
    """As the hub hears it, from about -40 (strong) to -95. None over a cable."""
    pipe: Pipe | None


@dataclass(frozen=True, slots=True)
class MicrobitGone:
    """An unclaimed board has fallen silent."""

    board: MicrobitId


@dataclass(frozen=True, slots=True)
class Gesture:
    board: MicrobitId
    choice: Choice
    age_ms: float
    """How long before its line arrived the movement ended, resends and slow pipes included."""


@dataclass(frozen=True, slots=True)
class Button:
    board: MicrobitId
    choice: Choice
    age_ms: float


@dataclass(frozen=True, slots=True)
class HubSeen:
    pipe: Pipe
    channel: int
    group: int


@dataclass(frozen=True, slots=True)
class HubSilent:
    """Its port is still open. A `HubSeen` follows if it comes back."""

    pipe: Pipe


@dataclass(frozen=True, slots=True)
class OtherFirmware:
    """What is on this pipe is not a controller or hub that this server can talk to."""

    pipe: Pipe
    reason: Literal["not_handplay", "other_version"]


Event = MicrobitSeen | MicrobitGone | Gesture | Button | Tilt | HubSeen | HubSilent | OtherFirmware
