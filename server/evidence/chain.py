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

from game_rules.room.events import Event

EVENT: TypeAdapter[Event] = TypeAdapter(Event)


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

    def whole_event(self) -> Event:
        return EVENT.validate_python(self.event | (self.personal or {}))

    def follows(self, head: Head) -> bool:
        link = (self.room, self.seq, self.time, self.event, self.personal_digest)
        return self.seq == head.events + 1 and self.hash == _digest(head.hash, link)

    def personal_is_intact(self) -> bool:
        """True as well where it has been erased."""
        return self.personal is None or self.personal_digest == _digest(self.salt, self.personal)


def link(room: str, head: Head, time: str, event: Event) -> Record:
    fields = event.model_dump(mode="json")
    personal = {name: fields.pop(name) for name in event.personal} or None
    salt = secrets.token_hex(16) if personal else None
    personal_digest = _digest(salt, personal) if personal else None
    chained = (room, head.events + 1, time, fields, personal_digest)
    return Record(*chained, _digest(head.hash, chained), salt, personal)


def canonical(value: object) -> str:
    return json.dumps(value, sort_keys=True, separators=(",", ":"))


def _digest(prefix: str | None, value: object) -> str:
    return sha256(f"{prefix}{canonical(value)}".encode()).hexdigest()
