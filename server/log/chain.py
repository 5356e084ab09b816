"""A room's events as a hash chain.

Names, typed text and ink enter the chain only as a salted digest, so they can be erased and the
chain still checks.
"""

import json
import secrets
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from game_rules.lesson.events import Event
from game_rules.protocol.game_types import AnyEvent

EVENT: TypeAdapter[Event] = TypeAdapter(AnyEvent)

canonical = json.JSONEncoder(sort_keys=True, separators=(",", ":"), check_circular=False).encode


class Head(NamedTuple):
    """The end of a chain. Kept apart from it, so that cutting events off the end shows."""

    events: int = 0
    hash: str = ""


@dataclass(frozen=True, slots=True)
class Record:
    room: str
    seq: int
    time: str
    event: dict[str, Any]
    personal_digest: str | None
    hash: str
    salt: str | None = None
    personal: dict[str, Any] | None = None

    def as_stored(self) -> StoredRecord:
        personal = None if self.personal is None else canonical(self.personal)
        hashed = (self.room, self.seq, self.time, canonical(self.event), self.personal_digest)
        return StoredRecord(*hashed, self.hash, self.salt, personal)


class StoredRecord(NamedTuple):
    """A record as it is stored, with its two parts as JSON."""

    room: str
    seq: int
    time: str
    event: str
    personal_digest: str | None
    hash: str
    salt: str | None
    personal: str | None

    def follows(self, head: Head) -> bool:
        try:
            return self.seq == head.events + 1 and self.hash == _link_hash(head.hash, *self[:5])
        except TypeError:  # Damage has turned a cell into bytes.
            return False

    def personal_is_intact(self) -> bool:
        """True as well where it has been erased."""
        return self.personal is None or self.personal_digest == _digest(self.salt, self.personal)


def chained(room: str, head: Head, time: str, event: Event) -> StoredRecord:
    fields = event.model_dump(mode="json")
    salt = personal = personal_digest = None
    if event.personal:
        salt = secrets.token_hex(16)
        personal = canonical({name: fields.pop(name) for name in event.personal})
        personal_digest = _digest(salt, personal)
    parts = (room, head.events + 1, time, canonical(fields), personal_digest)
    return StoredRecord(*parts, _link_hash(head.hash, *parts), salt, personal)


def _link_hash(
    previous: str, room: str, seq: int, time: str, event: str, personal_digest: str | None
) -> str:
    """Of the five as one JSON list. The event is JSON already."""
    opening = canonical([room, seq, time]).removesuffix("]")
    return _digest(previous, f"{opening},{event},{canonical(personal_digest)}]")


def _digest(prefix: str | None, text: str) -> str:
    return sha256(f"{prefix}{text}".encode()).hexdigest()
