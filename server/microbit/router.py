"""Joins every pipe to the link, and each claimed micro:bit to its seat."""

import asyncio
import math
import secrets
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Protocol

from firmware.radio_link import events
from firmware.radio_link.events import MicrobitId
from firmware.radio_link.pipe_source import PortTrouble
from firmware.radio_link.radio import Radio
from game_rules.microbit.inputs import Tilt
from game_rules.microbit.orders import Order
from game_rules.refusal import Refusal
from server.http.bodies import PortState
from server.rooms.clock import Clock

MicrobitEvent = events.MicrobitSeen | events.Gesture | events.Button | Tilt

OFFERED_FOR_MS = 5000
"""After another room's teacher last asked, which their panel does for as long as it is open."""

_WAITING, _SHOWING_PATTERN = Order(), Order(show_pattern=True)


class Holder(Protocol):
    """A room, as the micro:bits that it has claimed see it."""

    @property
    def in_game(self) -> bool: ...

    def names_of(self, microbit: MicrobitId) -> list[str]: ...

    def hear(self, event: MicrobitEvent) -> None: ...

    def give_up(self, microbit: MicrobitId) -> None:
        """Another room has claimed it."""


@dataclass(slots=True)
class _Holding:
    holder: Holder
    order: Order = _WAITING
    offered_until_ms: float = -math.inf

    def order_at(self, now_ms: float) -> Order:
        on_offer = self.order == _WAITING and now_ms < self.offered_until_ms
        return _SHOWING_PATTERN if on_offer else self.order


class MicrobitRouter:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._link = Radio(secrets.token_bytes(32))
        self._writers: dict[str, Callable[[str], None]] = {}
        self._troubles: dict[str, PortTrouble] = {}
        self._holdings: dict[MicrobitId, _Holding] = {}
        self._timer: asyncio.Handle | None = None
        self._settling = False

    def open(self, pipe: str, write: Callable[[str], None]) -> None:
        self.close(pipe)
        self._writers[pipe] = write
        self._link.open(pipe, self._clock.read())

    def receive(self, pipe: str, line: str) -> None:
        if heard := self._link.receive(pipe, line, self._clock.read()):
            self._troubles.pop(pipe, None)  # It may have been flashed since.
        self._dispatch(heard)
        self._settle_soon()

    def flag(self, pipe: str, trouble: PortTrouble) -> None:
        self._troubles[pipe] = trouble

    def close(self, pipe: str) -> None:
        self._writers.pop(pipe, None)
        self._troubles.pop(pipe, None)
        self._link.close(pipe)
        self._settle_soon()

    def is_open(self, pipe: str) -> bool:
        return pipe in self._writers

    @property
    def hubs(self) -> int:
        return len(self._link.hubs())

    @property
    def troubles(self) -> list[PortState]:
        return [PortState(name=name, trouble=each) for name, each in self._troubles.items()]

    def microbits(self) -> list[events.MicrobitSeen]:
        return self._link.microbits()

    def offer_to(self, room: Holder) -> list[tuple[events.MicrobitSeen, Holder]]:
        """Other rooms' micro:bits. Those with nothing else to show will show their patterns."""
        offered = self._held_by_others(room)
        for _, holding in offered:
            holding.offered_until_ms = self._clock.read() + OFFERED_FOR_MS
        self._settle_soon()
        return [(state, holding.holder) for state, holding in offered]

    def find(self, room: Holder, pattern: str | None, pipe: str, *, by_teacher: bool) -> MicrobitId:
        """The micro:bit that shows the pattern or, given none, the one on the pipe's cable.

        A pupil may take another room's only while it is on offer, and not out of a game.
        """
        now_ms = self._clock.read()
        spare = [
            state
            for state, holding in self._held_by_others(room)
            if by_teacher or (now_ms < holding.offered_until_ms and not holding.holder.in_game)
        ]
        if pattern is None:
            # Whoever has a micro:bit on their own cable has it in their hand.
            free = [each for each in self._link.microbits() if each.presence == "unclaimed"]
            free += [state for state, _ in self._held_by_others(room)]
            found = [each.microbit for each in free if (each.pipe, each.signal_dbm) == (pipe, None)]
        else:
            pattern = "".join(pattern.split())
            found = self._link.showing(pattern) + [
                s.microbit for s in spare if s.pattern == pattern
            ]
        if len(found) > 1:
            raise Refusal("pattern_twice")
        if not found:
            silent = pattern is None and pipe in self._writers
            raise Refusal("other_firmware" if silent else "no_such_board")
        return found[0]

    def claim(self, microbit: MicrobitId, room: Holder, *, retrain: bool = False) -> None:
        """A micro:bit that changes rooms keeps its session, and so plays at once."""
        before, self._holdings[microbit] = self._holdings.get(microbit), _Holding(room)
        self._link.claim(microbit, self._clock.read(), retrain=retrain)
        if before:
            before.holder.give_up(microbit)
            room.hear(self._link.claimed(microbit))
        self._settle_soon()

    def tell(self, microbit: MicrobitId, order: Order) -> None:
        self._holdings[microbit].order = order
        self._settle_soon()

    def release(self, microbit: MicrobitId) -> None:
        del self._holdings[microbit]
        self._link.release(microbit)
        self._settle_soon()

    def _held_by_others(self, room: Holder) -> list[tuple[events.MicrobitSeen, _Holding]]:
        held = (
            (self._link.claimed(b), h) for b, h in self._holdings.items() if h.holder is not room
        )
        return [(state, holding) for state, holding in held if state.presence == "connected"]

    def _dispatch(self, heard: Iterable[events.Event]) -> None:
        for event in heard:
            if isinstance(event, events.OtherFirmware):
                self.flag(event.pipe, event.reason)
            elif isinstance(event, events.HubSilent):
                self.flag(event.pipe, "hub_silent")
            elif isinstance(event, MicrobitEvent) and (
                holding := self._holdings.get(event.microbit)
            ):
                holding.holder.hear(event)

    def _settle_soon(self) -> None:
        """Once for all that happens in one pass of the event loop."""
        if not self._settling:
            self._settling = True
            asyncio.get_running_loop().call_soon(self._settle)

    def _settle(self) -> None:
        self._settling = False
        now_ms = self._clock.read()
        self._dispatch(self._link.advance(now_ms))
        for microbit, holding in self._holdings.items():
            self._link.tell(microbit, holding.order_at(now_ms))
        for pipe, line in self._link.lines_to_write(now_ms):
            self._writers[pipe](line)
        if self._timer:
            self._timer.cancel()
        if (due_ms := self._link.deadline_ms) is not None:
            wait_s = max(due_ms - now_ms, 1) / 1000
            self._timer = asyncio.get_running_loop().call_later(wait_s, self._settle)
