"""The unclaimed micro:bits that can be heard, and the patterns that they show."""

import math
from dataclasses import dataclass

from firmware.radio_link.events import Event, MicrobitId, MicrobitSeen
from firmware.radio_link.packets import Hello, learning_of
from firmware.radio_link.ports import Route

GONE_AFTER_MS = 6000
MOST_PER_PIPE = 1024
"""More than a hub can relay in the time that a hello is kept, so a flood hides no micro:bit."""


@dataclass(frozen=True, slots=True)
class HeardHello:
    hello: Hello
    route: Route
    heard_ms: float

    @property
    def state(self) -> MicrobitSeen:
        microbit, learning = self.hello.public_key.hex(), learning_of(self.hello.flags)
        pipe, signal_dbm = self.route
        return MicrobitSeen(microbit, "unclaimed", self.hello.pattern, learning, signal_dbm, pipe)


class Unclaimed:
    def __init__(self) -> None:
        # Oldest first. Every recent pattern is kept, or a forged hello could take a micro:bit's
        # pattern off the list and leave an imitator as the only one showing it.
        self._sightings: dict[tuple[MicrobitId, bytes], HeardHello] = {}

    @property
    def expiry_ms(self) -> float:
        oldest = next(iter(self._sightings.values()), None)
        return oldest.heard_ms + GONE_AFTER_MS if oldest else math.inf

    def latest(self) -> dict[MicrobitId, HeardHello]:
        return {microbit: sighting for (microbit, _), sighting in self._sightings.items()}

    def showing(self, pattern: str) -> list[MicrobitId]:
        matches = (key[0] for key, seen in self._sightings.items() if seen.hello.pattern == pattern)
        return list(dict.fromkeys(matches))

    def hear(self, hello: Hello, route: Route, now_ms: float) -> list[Event]:
        key = (hello.public_key.hex(), hello.nonce)
        before = self._sightings.pop(key, None)
        if not before and self._count_on(route) >= MOST_PER_PIPE:
            return []
        sighting = self._sightings[key] = HeardHello(hello, route, now_ms)
        return (
            [] if before and before.state.learning == sighting.state.learning else [sighting.state]
        )

    def remove(self, microbit: MicrobitId) -> None:
        self._sightings = {key: seen for key, seen in self._sightings.items() if key[0] != microbit}

    def advance(self, now_ms: float) -> None:
        while now_ms >= self.expiry_ms:
            del self._sightings[next(iter(self._sightings))]

    def _count_on(self, route: Route) -> int:
        return sum(seen.route.pipe == route.pipe for seen in self._sightings.values())
