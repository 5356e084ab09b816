"""Spots rude words. It matches whole words, so that Cassandra from Scunthorpe can play."""

import re
from functools import cache

from game_rules import bundled
from game_rules.text.folding import words

_LOOK_ALIKES = str.maketrans("013457@$!", "oieastasi")
_STRETCHED = re.compile(r"(.)\1{2,}")


def is_rude(text: str) -> bool:
    whole_words, fragments = _rude_words()
    spellings = _spellings(text)
    return not whole_words.isdisjoint(spellings) or any(map(fragments.search, spellings))


def _spellings(text: str) -> set[str]:
    """Each word of the text with the usual disguises taken off."""
    plain = words(text)
    found = {*plain, *words(re.sub(r"\d+", " ", text))}
    found.add("".join(word for word in plain if len(word) == 1))
    for chunk in text.split():
        if any(char.isalpha() for char in chunk):
            found.update(words(chunk.translate(_LOOK_ALIKES)))
    stretched = filter(_STRETCHED.search, found)
    return found | {_STRETCHED.sub(run, word) for word in stretched for run in (r"\1", r"\1\1")}


@cache
def _rude_words() -> tuple[frozenset[str], re.Pattern[str]]:
    """The whole words, and the starred ones that are rude inside any word."""
    entries = bundled.read("words/rude.txt").decode().split()
    starred = (re.escape(entry[1:]) for entry in entries if entry.startswith("*"))
    return frozenset(entries), re.compile("|".join(starred))
