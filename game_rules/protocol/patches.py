"""What changed between two views, as JSON. clients/web/src/net/patches.ts applies it in a page.

A change is `[value]`, which replaces what was there, or an object with a change for each field or
position that differs. In a list, `"remove": [start, count]` is done first, and positions past the
end add to it.
"""

from collections.abc import Collection
from typing import Any

type Json = Any
type Changes = dict[str, Json]


def changes_between(old: Json, new: Json) -> Json:
    if type(old) is type(new) is dict and old.keys() == new.keys():
        return {
            key: changes_between(old[key], value)
            for key, value in new.items()
            if value is not old[key] and value != old[key]
        }
    if type(old) is type(new) is list and old and new:
        return _changes_in_list(old, new)
    return [new]


def patched(old: Json, changes: Json) -> Json:
    if isinstance(changes, list):
        return changes[0]
    if isinstance(old, dict):
        return old | {key: patched(old[key], change) for key, change in changes.items()}
    start, count = changes.get("remove", (0, 0))
    items = dict(enumerate(old[:start] + old[start + count :]))
    for key, change in changes.items():
        if key != "remove":
            items[int(key)] = patched(items.get(int(key)), change)
    return [*items.values()]


def are_within(changes: Changes, fields: Collection[str]) -> bool:
    """Whether nothing changes except in fields of these names, at whatever depth."""
    return all(
        key in fields or (isinstance(change, dict) and are_within(change, fields))
        for key, change in changes.items()
    )


def _changes_in_list(old: list[Json], new: list[Json]) -> Changes:
    """Removes one run, so that neither a leaver nor a scrolling list moves all that follows."""
    start = next((at for at, item in enumerate(new[: len(old)]) if item != old[at]), len(new))
    rest = old[start:]
    skipped = rest.index(new[start]) if start < len(new) and new[start] in rest else 0
    count = max(skipped, len(old) - len(new))
    kept = old[:start] + rest[count:]
    changes: Changes = {"remove": [start, count]} if count else {}
    for at, item in enumerate(new):
        if at >= len(kept):
            changes[str(at)] = [item]
        elif item != kept[at]:
            changes[str(at)] = changes_between(kept[at], item)
    return changes
