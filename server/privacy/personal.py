"""What is personal in an event, going by what events and actions declare."""

from collections.abc import Iterator
from typing import Any

from game_rules.lesson import events
from game_rules.model import BaseAction
from game_rules.protocol.game_types import EVENT_KINDS, ROUND_INPUTS

_ACTIONS: dict[str, type[BaseAction]] = {
    action.model_fields["type"].default: action for action in ROUND_INPUTS
}
PERSONAL_EVENTS = tuple(kind for kind in EVENT_KINDS if kind.personal)


def personal_values(event: events.Event) -> list[Any]:
    """Those that are filled in and not yet erased. An unknown action is wholly personal."""
    if not isinstance(event, events.Played):
        values = [getattr(event, field) for field in event.personal]
    elif (move := event.move or {}) and (action := _ACTIONS.get(move.get("type", ""))):
        harmless = action.model_fields.keys() - action.personal
        values = [value for field, value in move.items() if field not in harmless]
    else:
        values = [move]
    return [value for value in values if value not in (None, "", [], {})]


def strings_in(value: object) -> Iterator[str]:
    """At any depth of a JSON value."""
    match value:
        case str():
            yield value
        case dict():
            yield from strings_in([*value.values()])
        case list():
            for each in value:
                yield from strings_in(each)
