"""What the link tells the server."""

from dataclasses import dataclass
from typing import Literal

from game_rules.microbit.inputs import Choice, Tilt

MicrobitId = str
"""Its public key, in hex. That never changes and is no secret, so it is all a claim needs."""

Pipe = str
"""The caller's name for one serial port: on this machine, in a browser or behind a bridge."""

Presence = Literal["unclaimed", "connected", "away"]
"""A claimed micro:bit is away until it first answers, and again whenever it falls silent."""

Learning = Literal["untrained", "training", "trained"]


@dataclass(frozen=True, slots=True)
class MicrobitSeen:
    """A micro:bit's state. As an event, it comes when more than the signal or the pipe changes."""

    microbit: MicrobitId
    presence: Presence
    pattern: str | None
    """The heights of the five bars on an unclaimed micro:bit, from the left, such as "31425"."""
    learning: Learning | None
    """None until the micro:bit has been heard."""
    signal_dbm: int | None
    """As the hub hears it, from about -40 (strong) to -95. None over a cable."""
    pipe: Pipe | None


@dataclass(frozen=True, slots=True)
class Gesture:
    microbit: MicrobitId
    choice: Choice
    age_ms: float
    """How long before its line arrived the movement ended, resends and slow pipes included."""


@dataclass(frozen=True, slots=True)
class Button:
    microbit: MicrobitId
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


Event = MicrobitSeen | Gesture | Button | Tilt | HubSeen | HubSilent | OtherFirmware
