"""Turns what a pupil typed into a name that nobody else in the room has."""

from collections.abc import Collection, Iterable, Iterator
from functools import cache
from itertools import count
from random import Random

from game_rules import bundled, limits
from game_rules.refusal import Refusal
from game_rules.text.conduct import is_rude
from game_rules.text.folding import squash, tidy, words


def name_key(name: str) -> str:
    """The same for two names that a reader would take for one."""
    return squash(name)


def check_name(typed: str, *, filtered: bool) -> str:
    """The tidy name, which may be empty. A teacher is not `filtered`, so can allow any name."""
    name = tidy(typed)
    if len(name) > limits.NAME_LENGTH:
        raise Refusal("name_too_long", limits.NAME_LENGTH)
    if filtered and is_rude(name):
        raise Refusal("name_not_allowed")
    return name


def distinct_names(wanted: Iterable[str], taken: Iterable[str], chance: Random) -> list[str]:
    """A second Sam becomes "Sam 2", and an empty name becomes one like "Brave Otter"."""
    used = {squash(name) for name in taken}
    names = []
    for wish in wanted:
        candidates = _numbered(wish) if wish else _made_up(chance)
        name = next(name for name in candidates if squash(name) not in used)
        used.add(squash(name))
        names.append(name)
    return names


def _numbered(name: str) -> Iterator[str]:
    yield name
    for number in count(2):
        yield f"{name} {number}"


def _made_up(chance: Random) -> Iterator[str]:
    while True:
        yield f"{chance.choice(_list('adjectives'))} {chance.choice(_list('animals'))}"


@cache
def _list(name: str) -> list[str]:
    return bundled.read(f"words/{name}.txt").decode().splitlines()


def names_meant(typed: str, names: Collection[str]) -> list[str]:
    """Those that are this whole name, or else those that begin with it as a first name."""
    start, distinct = words(typed), list(dict.fromkeys(names))
    return (
        [name for name in distinct if name == typed]
        or [name for name in distinct if squash(name) == squash(typed)]
        or [name for name in distinct if start and words(name)[: len(start)] == start]
    )
