"""Spots rude words. It matches whole words, so that Cassandra from Scunthorpe can play."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from game_rules.text.catalogue import ENGLISH
from game_rules.text.disguises import spellings
from game_rules.text.folding import words
from game_rules.text.language_rules import known_languages, rules_of
from game_rules.text.look_alikes import words_by_look


class _Entries(NamedTuple):
    whole_words: frozenset[str]
    pattern: re.Pattern[str] | None
    """Finds phrases, and the words that are rude inside any other."""


def is_rude(text: str, languages: Iterable[str] = ()) -> bool:
    """In any of these languages, or in English, whose rude words children everywhere know."""
    spelt = spellings(text)
    searched = [*spelt, " ".join(words_by_look(text))]
    return any(
        not whole_words.isdisjoint(spelt) or (pattern and any(map(pattern.search, searched)))
        for whole_words, pattern in map(
            _entries, {ENGLISH, *languages}.intersection(known_languages())
        )
    )


@cache
def _entries(language: str) -> _Entries:
    rude = rules_of(language).rude
    innocent = {*map(words, rude.innocent)}
    listed = [
        entry
        for entry in _maintained_list(rude.source)
        # Disguises are taken off the text instead. Folded, `$hit` would ban "hit".
        if entry.replace(" ", "").isalpha() and words(entry) not in innocent
    ]
    starred = [entry for entry in rude.also if entry.startswith("*")]
    folded = [*map(words_by_look, (*listed, *rude.also))]
    patterns = [
        *(re.escape(entry[1:]) for entry in starred),
        *(rf"\b{re.escape(' '.join(phrase))}\b" for phrase in folded if len(phrase) > 1),
    ]
    return _Entries(
        frozenset(phrase[0] for phrase in folded if len(phrase) == 1),
        re.compile("|".join(patterns)) if patterns else None,
    )


def _maintained_list(name: str | None) -> list[str]:
    if name is None:
        return []
    from glin_profanity.data.dictionary import dictionary  # type: ignore[import-untyped]

    return [*dictionary.get_words(name)]
