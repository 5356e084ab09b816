"""Every micro:bit that one server can hear, over any number of pipes.

    link = Radio(secrets.token_bytes(32))
    link.open("COM3", now_ms)
    events = link.receive("COM3", line, now_ms)      # for each line that is read
    events = link.advance(now_ms)                    # at `link.deadline_ms`
    for pipe, line in link.lines_to_write(now_ms):   # after any call
        write(pipe, line + "\\n")

To keep a seat across a restart, save its `MicrobitId` and `claim` it again. The micro:bit rejoins
by itself within seconds, as it does after losing power, its hub or the broker.
"""

import math
from dataclasses import replace

from firmware.radio_link.claim import Claim
from firmware.radio_link.events import Event, HubSeen, MicrobitId, MicrobitSeen, Pipe
from firmware.radio_link.keys import HostKeys
from firmware.radio_link.lines import decode_line, encode_line
from firmware.radio_link.packets import Beacon, Hello, OtherVersion, SealedReport, decode_packet
from firmware.radio_link.ports import Port, Route
from firmware.radio_link.unclaimed import Unclaimed
from game_rules.microbit.orders import Mode, Order


class Radio:
    def __init__(self, secret: bytes) -> None:
        """The secret is 32 random bytes, never used before: reuse would let old lines replay."""
        self._keys = HostKeys(secret)
        self._ports: dict[Pipe, Port] = {}
        self._unclaimed = Unclaimed()
        self._claims: dict[MicrobitId, Claim] = {}
        self._releasing: list[Claim] = []

    def open(self, pipe: Pipe, now_ms: float) -> None:
        """Optional, as a first line opens a pipe too. It lets a silent micro:bit be reported."""
        self._ports[pipe] = Port(pipe, now_ms)

    def close(self, pipe: Pipe) -> None:
        """Claims stay, and their micro:bits carry on over whichever pipe next hears them."""
        self._ports.pop(pipe, None)
        for claim in self._writers():
            claim.forget_pipe(pipe)
        self._releasing = [claim for claim in self._releasing if claim.next_write()]

    def receive(self, pipe: Pipe, line: str, now_ms: float) -> list[Event]:
        """Takes any text at all. What is damaged, forged or repeated yields nothing."""
        if pipe not in self._ports:
            self.open(pipe, now_ms)
        port, payload = self._ports[pipe], decode_line(line)
        if not payload or not (packet := decode_packet(payload[:-1])):
            return []
        port.hear_ours()
        route = Route(pipe, -payload[-1] or None)
        match packet:
            case Beacon(channel, group):
                return port.hear_hub(channel, group, now_ms)
            case OtherVersion():
                return port.hear_other_version()
            case Hello():
                return self._hear_hello(packet, route, now_ms)
            case SealedReport():
                address = packet.address
                claims = [claim for claim in self._claims.values() if claim.address == address]
                return [e for claim in claims for e in claim.hear_report(packet, route, now_ms)]

    def advance(self, now_ms: float) -> list[Event]:
        """Notices what has fallen silent."""
        self._unclaimed.advance(now_ms)
        events = [event for port in self._ports.values() for event in port.advance(now_ms)]
        return events + [e for claim in self._claims.values() for e in claim.advance(now_ms)]

    def lines_to_write(self, now_ms: float) -> list[tuple[Pipe, str]]:
        """The offers, orders and acknowledgements that are due, as fast as each pipe allows."""
        lines = []
        waiting = [(write, claim) for claim in self._writers() if (write := claim.next_write())]
        for write, claim in sorted(waiting, key=lambda pair: pair[0].due_ms):
            port = self._ports[write.pipe]
            if now_ms >= max(write.due_ms, port.ready_ms(write.length)):
                port.wrote(write.length, now_ms)
                lines.append((write.pipe, encode_line(claim.next_packet(now_ms))))
                if claim in self._releasing:
                    self._releasing.remove(claim)
        return lines

    @property
    def deadline_ms(self) -> float | None:
        """When `advance` or `lines_to_write` next has work. It may be in the past."""
        times = [self._unclaimed.expiry_ms]
        times += [port.silent_ms for port in self._ports.values()]
        times += [claim.away_ms for claim in self._claims.values()]
        for claim in self._writers():
            if write := claim.next_write():
                ready_ms = self._ports[write.pipe].ready_ms(write.length)
                times.append(max(write.due_ms, ready_ms))
        return min(times) if min(times) < math.inf else None

    def microbits(self) -> list[MicrobitSeen]:
        """Every claimed micro:bit and every unclaimed one in earshot, with its latest signal."""
        unclaimed = [sighting.state for sighting in self._unclaimed.latest().values()]
        return [claim.state for claim in self._claims.values()] + unclaimed

    def claimed(self, microbit: MicrobitId) -> MicrobitSeen:
        """A claimed micro:bit's state, with the pattern that an order can make it show again."""
        claim = self._claims[microbit]
        return replace(claim.state, pattern=claim.pattern)

    def hubs(self) -> list[HubSeen]:
        return [port.hub for port in self._ports.values() if port.hub]

    def showing(self, pattern: str) -> list[MicrobitId]:
        """The unclaimed micro:bits with this pattern. If there are two, claim neither.

        One may be imitating the other. A micro:bit's reset button gives it a new pattern.
        """
        return self._unclaimed.showing(pattern)

    def claim(self, microbit: MicrobitId, now_ms: float, *, retrain: bool = False) -> None:
        """Takes a micro:bit, whether or not it can be heard yet. It is "away" until it answers."""
        if microbit not in self._claims:
            claim = self._claims[microbit] = Claim(microbit, self._keys)
            sighting = self._unclaimed.latest().get(microbit)
            if sighting and sighting.route.pipe in self._ports:
                claim.hear_hello(sighting.hello, sighting.route, now_ms)
            self._unclaimed.remove(microbit)
        if retrain:
            self._claims[microbit].retrain()

    def tell(self, microbit: MicrobitId, order: Order) -> None:
        """Sets a claimed micro:bit's mode and display. Repeating the same order costs nothing."""
        self._claims[microbit].tell(order)

    def release(self, microbit: MicrobitId) -> None:
        """Nothing from the micro:bit counts from now on, and it goes back to showing a pattern."""
        if claim := self._claims.pop(microbit, None):
            claim.tell(Order(Mode.RELEASED))
            if claim.next_write():
                self._releasing.append(claim)  # Said once: a micro:bit that misses it times out.

    def _hear_hello(self, hello: Hello, route: Route, now_ms: float) -> list[Event]:
        if claim := self._claims.get(hello.public_key.hex()):
            claim.hear_hello(hello, route, now_ms)
            return []
        try:
            self._keys.shared_with(hello.public_key)
        except ValueError:
            return []
        return self._unclaimed.hear(hello, route, now_ms)

    def _writers(self) -> list[Claim]:
        return [*self._claims.values(), *self._releasing]
