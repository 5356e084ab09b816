"""One serial port as the link sees it: what is on it, and how fast it may be written to."""

import math
from typing import NamedTuple

from firmware.radio_link.events import Event, HubSeen, HubSilent, OtherFirmware, Pipe
from firmware.radio_link.lines import LONGEST_LINE

BYTES_PER_MS = 6.0
"""About half of what the port carries, which leaves a hub time to write as well as read."""

SILENCE_MS = 6000
"""Our firmware speaks within this time of a port opening, start-up included."""

HUB_SILENCE_MS = 3500
"""Three beacons missed in a row."""

_V1_SERIAL_PREFIXES = ("9900", "9901")


class Route(NamedTuple):
    """How a micro:bit was last heard."""

    pipe: Pipe
    signal_dbm: int | None


class Port:
    def __init__(self, pipe: Pipe, now_ms: float) -> None:
        self.silent_ms = now_ms + SILENCE_MS
        self.hub: HubSeen | None = None
        self._pipe = pipe
        self._other_version = False
        self._drained_ms = -math.inf

    def ready_ms(self, length: int) -> float:
        """When a line, newline included, will fit the serial input, which drops any excess."""
        return self._drained_ms - (LONGEST_LINE - length) / BYTES_PER_MS

    def wrote(self, length: int, now_ms: float) -> None:
        self._drained_ms = max(self._drained_ms, now_ms) + length / BYTES_PER_MS

    def hear_ours(self) -> None:
        if not self.hub:  # A hub is known by its beacons: a controller may have taken its place.
            self.silent_ms = math.inf

    def hear_hub(self, channel: int, group: int, now_ms: float) -> list[Event]:
        self.silent_ms = now_ms + HUB_SILENCE_MS
        before, self.hub = self.hub, HubSeen(self._pipe, channel, group)
        return [] if before == self.hub else [self.hub]

    def hear_other_version(self) -> list[Event]:
        told, self._other_version = self._other_version, True
        return [] if told else [OtherFirmware(self._pipe, "other_version")]

    def advance(self, now_ms: float) -> list[Event]:
        if now_ms < self.silent_ms:
            return []
        hub, self.hub, self.silent_ms = self.hub, None, math.inf
        return [HubSilent(self._pipe) if hub else OtherFirmware(self._pipe, "not_handplay")]


def is_v1_microbit(usb_serial_number: str) -> bool:
    """A v1 micro:bit cannot run the firmware, so only its USB serial number can name it."""
    return usb_serial_number.startswith(_V1_SERIAL_PREFIXES)
