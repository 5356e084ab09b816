"""What a source of micro:bit lines, such as the USB ports or a broker, asks of their listener."""

from collections.abc import Awaitable, Callable
from typing import Literal, Protocol

type PortTrouble = Literal[
    "v1", "cannot_open", "not_handplay", "other_version", "broker_unreachable", "hub_silent"
]


class Pipes(Protocol):
    def open(self, pipe: str, write: Callable[[str], None]) -> None:
        """`write` takes a line without its ending, and neither waits nor raises."""

    def receive(self, pipe: str, line: str) -> None: ...

    def flag(self, pipe: str, trouble: PortTrouble) -> None:
        """Something is there that cannot be used. `open` or `close` clears it."""

    def close(self, pipe: str) -> None: ...


type PipeSource = Callable[[Pipes], Awaitable[None]]
"""Runs until it is cancelled."""
