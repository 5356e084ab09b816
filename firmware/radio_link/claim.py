"""A claimed micro:bit. The claim outlives its sessions: each hello is offered another."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from firmware.radio_link import packets
from firmware.radio_link.events import Event, Learning, MicrobitId, MicrobitSeen, Pipe, Presence
from firmware.radio_link.keys import HostKeys, SealingKey
from firmware.radio_link.lines import line_length
from firmware.radio_link.packets import Hello, Report, SealedReport
from firmware.radio_link.ports import Route
from firmware.radio_link.session import RadioSession
from game_rules.microbit.orders import Order

AWAY_AFTER_MS = 6000
MOST_OFFERS = 32
"""Each is tried on any report that the session cannot open. To push one out takes a flood."""


class Write(NamedTuple):
    """When and where a micro:bit next needs a line, and how long that line is."""

    due_ms: float
    pipe: Pipe
    length: int


@dataclass
class _Offer:
    key: SealingKey
    pattern: str
    packet: bytes
    pipe: Pipe
    due_ms: float


class Claim:
    def __init__(self, microbit: MicrobitId, keys: HostKeys) -> None:
        self.microbit = microbit
        self.address = bytes.fromhex(microbit)[: packets.ADDRESS_BYTES]
        self.pattern: str | None = None
        """What it showed when its session began."""
        self._keys = keys
        self._shared = keys.shared_with(bytes.fromhex(microbit))
        self._order = Order()
        self._retrain = False
        self._offers: dict[bytes, _Offer] = {}
        """By the micro:bit's nonce, with the last one heard at the end."""
        self._session: RadioSession | None = None
        self._connected = False
        self._route: Route | None = None
        self._learning: Learning | None = None

    @property
    def state(self) -> MicrobitSeen:
        pipe, signal_dbm = self._route or (None, None)
        presence: Presence = "connected" if self._connected else "away"
        return MicrobitSeen(self.microbit, presence, None, self._learning, signal_dbm, pipe)

    @property
    def away_ms(self) -> float:
        return (
            self._session.heard_ms + AWAY_AFTER_MS
            if self._connected and self._session
            else math.inf
        )

    def tell(self, order: Order, *, retrain: bool = False) -> None:
        if order != self._order or retrain:
            self._order, self._retrain = order, self._retrain or retrain
            if self._session:
                self._session.change(order)

    def retrain(self) -> None:
        self.tell(self._order, retrain=True)

    def hear_hello(self, hello: Hello, route: Route, now_ms: float) -> None:
        """A hello may be forged, so it ends neither the session nor an earlier offer."""
        offer = self._offers.pop(hello.nonce, None) or self._new_offer(hello, route.pipe)
        offer.pipe, offer.due_ms = route.pipe, now_ms
        self._offers[hello.nonce] = offer
        if len(self._offers) > MOST_OFFERS:
            del self._offers[next(iter(self._offers))]

    def hear_report(self, sealed: SealedReport, route: Route, now_ms: float) -> list[Event]:
        report = (self._session and sealed.open(self._session.key)) or self._take_up_offer(sealed)
        session = self._session
        if not (session and report and session.is_fresh(report)):
            return []
        before = (self._connected, self._learning)
        played = session.accept(report, now_ms)
        self._connected, self._route = True, route
        self._learning = packets.learning_of(report.flags)
        if session.order_confirmed:
            self._retrain = False
        return played if before == (True, self._learning) else [self.state, *played]

    def advance(self, now_ms: float) -> list[Event]:
        if now_ms < self.away_ms:
            return []
        self._connected = False
        return [self.state]

    def next_write(self) -> Write | None:
        if offer := self._unsent_offer():
            return Write(offer.due_ms, offer.pipe, line_length(len(offer.packet)))
        if self._connected and self._session and self._route:
            return Write(self._session.due_ms, self._route.pipe, line_length(packets.ORDER_BYTES))
        return None

    def next_packet(self, now_ms: float) -> bytes:
        if offer := self._unsent_offer():
            offer.due_ms = math.inf  # If it is lost, the next hello asks for it again.
            return offer.packet
        assert self._session
        return self._session.next_packet(now_ms, retrain=self._retrain)

    def forget_pipe(self, pipe: Pipe) -> None:
        for offer in self._offers.values():
            if offer.pipe == pipe:
                offer.due_ms = math.inf
        if self._route and self._route.pipe == pipe:
            self._route = None

    def _new_offer(self, hello: Hello, pipe: Pipe) -> _Offer:
        nonce = self._keys.new_nonce()
        key = self._shared.derive(hello.nonce + nonce)
        packet = packets.offer_packet(hello, nonce, self._keys.public)
        return _Offer(key, hello.pattern, packet, pipe, math.inf)

    def _unsent_offer(self) -> _Offer | None:
        latest = next(reversed(self._offers.values()), None)
        return latest if latest and latest.due_ms < math.inf else None

    def _take_up_offer(self, sealed: SealedReport) -> Report | None:
        """Starts a session, if the report is sealed with a key that was offered."""
        for offer in self._offers.values():
            if report := sealed.open(offer.key):
                self._session, self._offers = (
                    RadioSession(self.microbit, offer.key, self._order),
                    {},
                )
                self.pattern = offer.pattern
                return report
        return None
