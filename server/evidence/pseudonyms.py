"""Takes the names out of a room's events. Every format reads through this, so none can miss one."""

from collections.abc import Sequence
from hashlib import sha256
from typing import Any

from game_rules.model import SeatId
from game_rules.room import events
from server.evidence.mentions import Mentions, prompts_of
from server.evidence.store import Store


class Pseudonyms:
    def __init__(self, store: Store, room: str) -> None:
        self._room = room
        names: list[str] = []
        for _, _, event in store.some_events(room, (events.Listed, events.Seated, events.Renamed)):
            if isinstance(event, events.Listed):
                names.append(event.name)
            elif isinstance(event, events.Seated | events.Renamed):
                names += event.names
        self._mentions = Mentions(names)
        self._prompts = prompts_of(store, room)

    def disguise(self, event: events.Event) -> events.Event:
        return event.model_copy(update=self._personal_part(event)) if event.personal else event

    def _personal_part(self, event: events.Event) -> dict[str, Any]:
        match event:
            case events.Seated() | events.Renamed():
                return {"names": self._of_seat(event)}
            case events.Listed(name=name) if name:
                return {"name": _pseudonym("Pupil", event.pupil)}
            case events.ClassChosen(class_id=str(class_id)):
                return {"name": _pseudonym("Class", class_id)}
            case events.RoundVoided() | events.ScoreAdjusted():
                return {"note": self._mentions.replaced(event.note)}
            case events.Played(move={"text": str(text), **rest}) if self._mentions.found_in_guess(
                text, event.facts.get("verdict"), self._prompts.get(event.round, {})
            ):
                return {"move": {**rest, "text": self._mentions.replaced(text)}}
            case events.Played() | events.Recorded():
                return {}
        fields = type(event).model_fields
        return {name: fields[name].default for name in event.personal}

    def _of_seat(self, event: events.Seated | events.Renamed) -> list[str]:
        return [
            _pseudonym("Pupil", _identity(self._room, event.seat, place, event.pupils))
            for place in range(len(event.names))
        ]


def _identity(room: str, seat: SeatId, place: int, pupils: Sequence[str | None]) -> str:
    return (pupils[place] if pupils else None) or f"{room}:{seat}:{place}"


def _pseudonym(kind: str, identity: str) -> str:
    """Made from an id and never from the name, so a list of names cannot undo it."""
    return f"{kind} {sha256(identity.encode()).hexdigest()[:8]}"
