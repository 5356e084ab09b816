"""All that history needs of the place where events are stored."""

from collections.abc import Collection, Iterator
from typing import NamedTuple, Protocol

from game_rules.lesson.events import Event

WHOLE_LOG = range(2**62)


class Logged(NamedTuple):
    seq: int
    time: str
    event: Event


class EventLog(Protocol):
    def some_events(
        self, room: str, kinds: Collection[type[Event]], span: range = WHOLE_LOG
    ) -> Iterator[Logged]: ...

    def count(self, room: str, kind: type[Event]) -> int: ...
