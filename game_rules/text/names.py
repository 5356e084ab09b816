"""Turns what a pupil typed into a name that nobody else in the room has."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from itertools import count, product
from random import Random

from game_rules import limits
from game_rules.model import SeatId
from game_rules.refusal import Refusal
from game_rules.text.catalogue import ENGLISH
from game_rules.text.folding import squash, tidy
from game_rules.text.language_rules import known_languages, rules_of
from game_rules.text.look_alikes import words_by_look
from game_rules.text.rude_words import is_rude

_LONGEST_UNTIDY = 4 * limits.NAME_LENGTH
_ERASED = re.compile(r"\(erased \d+\)")
_I_FOR_L = re.compile(r"(?<=\w)I")


def name_key(name: str) -> str:
    """The same for two names that a reader would take for one."""
    return "".join(words_by_look(name)) or squash(name)


def erased_name(seat: SeatId) -> str:
    """What stands in the place of a pupil who has been forgotten."""
    return f"(erased {seat})"


def is_erased(name: str) -> bool:
    return bool(_ERASED.fullmatch(name))


def tidy_name(typed: str) -> str:
    """It may be empty."""
    if len(typed) > _LONGEST_UNTIDY or len(name := tidy(typed)) > limits.NAME_LENGTH:
        raise Refusal("name_too_long", limits.NAME_LENGTH)
    return name


def check_allowed(name: str, languages: Iterable[str]) -> None:
    """For a name that a pupil types. A teacher can allow any."""
    if is_rude(name, languages) or is_erased(name):
        raise Refusal("name_not_allowed")


def distinct_names(
    wanted: Iterable[str], taken: Iterable[str], chance: Random, language: str = ENGLISH
) -> list[str]:
    """A second Sam becomes "Sam 2", and an empty name becomes one like "Brave Otter"."""
    used = {reading for name in taken for reading in _readings(name)}
    names = []
    for wish in wanted:
        candidates = _numbered(wish) if wish else _made_up(language, chance)
        name = next(name for name in candidates if used.isdisjoint(_readings(name)))
        used |= _readings(name)
        names.append(name)
    return names


def _readings(name: str) -> set[str]:
    """A capital I inside a word may be meant as one, as in McIntyre, or to pass for an l."""
    return {name_key(name), name_key(_I_FOR_L.sub("l", name))}


def is_made_up(name: str) -> bool:
    return name in _every_made_up_name()


def _numbered(name: str) -> Iterator[str]:
    yield name
    for number in count(2):
        yield f"{name} {number}"


def _made_up(language: str, chance: Random) -> Iterator[str]:
    """Each language has more of them than a room has pupils."""
    while True:
        yield chance.choice(made_up_names(language) or made_up_names(ENGLISH))


@cache
def made_up_names(language: str) -> list[str]:
    if not (names := rules_of(language).names):
        return []
    pairs = product(names.adjectives, names.animals)
    return [names.pattern.format(adjective=adjective, animal=animal) for adjective, animal in pairs]


@cache
def _every_made_up_name() -> frozenset[str]:
    return frozenset(name for language in known_languages() for name in made_up_names(language))


def names_meant(typed: str, names: Collection[str]) -> list[str]:
    """Those that are this whole name, or else those that begin with it as a first name."""
    start, distinct = words_by_look(typed), list(dict.fromkeys(names))
    return (
        [name for name in distinct if name == typed]
        or [name for name in distinct if name_key(name) == name_key(typed)]
        or [name for name in distinct if start and words_by_look(name)[: len(start)] == start]
    )
