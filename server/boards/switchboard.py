"""Joins every pipe to the link, and each claimed board to its seat."""

import asyncio
import secrets
from collections.abc import Callable, Iterable, Mapping

from game_rules.link import events
from game_rules.link.events import BoardId
from game_rules.link.link import Link
from game_rules.link.orders import Order
from game_rules.model import SeatId
from game_rules.protocol.api import Boards, BoardState, PortState
from game_rules.protocol.pipes import PortTrouble
from game_rules.refusal import Refusal
from server.clock import Clock

BoardEvent = events.BoardSeen | events.Gesture | events.Button | events.Tilt
Owner = Callable[[BoardEvent], None]


class Switchboard:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._link = Link(secrets.token_bytes(32))
        self._writers: dict[str, Callable[[str], None]] = {}
        self._troubles: dict[str, PortTrouble] = {}
        self._owners: dict[BoardId, Owner] = {}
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

    def unclaimed(self, pattern: str | None, pipe: str) -> BoardId:
        """The board that shows the pattern, or with none the one on the end of the pipe's cable."""
        if pattern is None:
            unclaimed = (each for each in self._link.boards() if each.presence == "unclaimed")
            found = [
                each.board for each in unclaimed if (each.pipe, each.signal_dbm) == (pipe, None)
            ]
        else:
            found = self._link.showing("".join(pattern.split()))
        if len(found) > 1:
            raise Refusal("pattern_twice")
        if not found:
            silent = pattern is None and pipe in self._writers
            raise Refusal("other_firmware" if silent else "no_such_board")
        return found[0]

    def claim(self, board: BoardId, owner: Owner, *, retrain: bool = False) -> None:
        self._owners[board] = owner
        self._link.claim(board, self._clock.read(), retrain=retrain)
        self._settle_soon()

    def tell(self, board: BoardId, order: Order) -> None:
        self._link.tell(board, order)
        self._settle_soon()

    def release(self, board: BoardId) -> None:
        del self._owners[board]
        self._link.release(board)
        self._settle_soon()

    def overview(self, seats: Mapping[BoardId, SeatId]) -> Boards:
        boards = [
            BoardState(
                seat=seats.get(each.board),
                pattern=each.pattern,
                presence=each.presence,
                learning=each.learning,
                signal_dbm=each.signal_dbm,
            )
            for each in self._link.boards()
            if each.board in seats or each.presence == "unclaimed"
        ]
        troubles = [PortState(name=name, trouble=each) for name, each in self._troubles.items()]
        return Boards(hubs=len(self._link.hubs()), boards=boards, troubles=troubles)

    def _dispatch(self, heard: Iterable[events.Event]) -> None:
        for event in heard:
            if isinstance(event, events.OtherFirmware):
                self.flag(event.pipe, event.reason)
            elif isinstance(event, events.HubSilent):
                self.flag(event.pipe, "hub_silent")
            elif isinstance(event, BoardEvent) and (owner := self._owners.get(event.board)):
                owner(event)

    def _settle_soon(self) -> None:
        """Once for all that happens in one pass of the event loop."""
        if not self._settling:
            self._settling = True
            asyncio.get_running_loop().call_soon(self._settle)

    def _settle(self) -> None:
        self._settling = False
        now_ms = self._clock.read()
        self._dispatch(self._link.advance(now_ms))
        for pipe, line in self._link.lines_to_write(now_ms):
            self._writers[pipe](line)
        if self._timer:
            self._timer.cancel()
        if (due_ms := self._link.deadline_ms) is not None:
            wait_s = max(due_ms - now_ms, 1) / 1000
            self._timer = asyncio.get_running_loop().call_later(wait_s, self._settle)
