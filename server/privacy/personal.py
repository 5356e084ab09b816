"""What is personal in an event, going by what events and actions declare."""

from collections.abc import Iterator
from typing import Any, get_args

from game_rules.games.all_games import RoundInput
from game_rules.lesson import events
from game_rules.model import BaseAction


def _members(union: Any) -> Iterator[Any]:
    if isinstance(union, type):
        yield union
    for each in get_args(union):
        yield from _members(each)


_ACTIONS: dict[str, type[BaseAction]] = {
    action.model_fields["type"].default: action for action in _members(RoundInput)
}
PERSONAL_EVENTS = tuple(kind for kind in _members(events.Event) if kind.personal)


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
