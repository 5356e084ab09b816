"""Takes names and typed text out of a room's events. Every format reads through this."""

from functools import cached_property
from hashlib import sha256
from typing import Any

from game_rules.lesson import events
from server.log.store import Store
from server.privacy.personal import personal_values


class Pseudonyms:
    def __init__(self, store: Store, room: str) -> None:
        self._store = store
        self._room = room

    def disguise(self, event: events.Event) -> events.Event:
        if event.personal and (stand_in := self._stand_in(event)):
            return event.model_copy(update=stand_in)
        return event

    def _stand_in(self, event: events.Event) -> dict[str, Any] | None:
        match event:
            case _ if not (values := personal_values(event)):
                return None
            case events.Recorded():
                return None
            case events.Played() if all(self._is_prompt(each, event.round) for each in values):
                return None
            case events.Seated() | events.Renamed():
                return {"names": self._of_seat(event)}
            case events.Listed():
                return {"name": _pseudonym("Pupil", event.pupil)}
            case events.ClassChosen(class_id=str(class_id)):
                return {"name": _pseudonym("Class", class_id)}
        return {name: type(event).model_fields[name].default for name in event.personal}

    def _is_prompt(self, typed: object, round_number: int) -> bool:
        return isinstance(typed, str) and typed.casefold() == self._prompts.get(round_number)

    @cached_property
    def _prompts(self) -> dict[int, str]:
        return {
            event.round: event.prompt.casefold()
            for _, _, event in self._store.some_events(self._room, (events.RoundStarted,))
            if isinstance(event, events.RoundStarted)
        }

    def _of_seat(self, event: events.Seated | events.Renamed) -> list[str]:
        pupils = event.pupils or [None] * len(event.names)
        return [
            _pseudonym("Pupil", pupils[place] or f"{self._room}:{event.seat}:{place}")
            for place in range(len(event.names))
        ]


def _pseudonym(kind: str, identity: str) -> str:
    """Made from an id and never from the name, so a list of names cannot undo it."""
    return f"{kind} {sha256(identity.encode()).hexdigest()[:8]}"
