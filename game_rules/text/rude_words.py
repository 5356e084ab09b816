"""Spots rude words. It matches whole words, so that Cassandra from Scunthorpe can play."""

import re
from functools import cache

from game_rules import bundled
from game_rules.text.disguises import spellings


def is_rude(text: str) -> bool:
    whole_words, fragments = _rude_words()
    spelt = spellings(text)
    return not whole_words.isdisjoint(spelt) or any(map(fragments.search, spelt))


@cache
def _rude_words() -> tuple[frozenset[str], re.Pattern[str]]:
    """The whole words, and the starred ones that are rude inside any word."""
    entries = bundled.read("words/rude.txt").decode().split()
    starred = (re.escape(entry[1:]) for entry in entries if entry.startswith("*"))
    return frozenset(entries), re.compile("|".join(starred))
