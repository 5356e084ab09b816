"""Finds a pupil's name in typed text, however it is disguised. In doubt, it is found."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import pairwise

from game_rules.text.disguises import spellings
from game_rules.text.look_alikes import words_by_look
from game_rules.text.names import name_key
from server.lists.prompt_files import bundled_bank_files

_FIRST_UNSPACED = "\u0e00"  # From Thai onwards, many scripts put no space round a word.
_LETTERS_AT_AN_END = 3
_LETTERS_ANYWHERE = 4


class Mentions:
    def __init__(self, names: Iterable[str], nicknames: Iterable[str] = ()) -> None:
        """Each word of a name counts by itself too. A nickname such as Big Cat counts whole."""
        self._parts = {*map(name_key, nicknames)}.union(*map(parts_of, names)) - {""}
        self.parts_in = lru_cache(maxsize=65_536)(self._parts_in)

    def plainly_in(self, text: str) -> bool:
        """As a word of its own, and not one that any school's prompts could hold."""
        plain = {form for word in _words_and_pairs(text) for form in (word, word.removesuffix("s"))}
        found = {part for part in self._parts if part in plain or _is_unspaced_in(part, text)}
        return bool(found - _everyday_words())

    def _parts_in(self, text: str) -> frozenset[str]:
        spelt = spellings(text)
        whole = spelt | _words_and_pairs(text) | {name_key(text)}
        unknown = spelt - _everyday_words()
        return frozenset(
            part
            for part in self._parts
            if part in whole
            or _is_unspaced_in(part, text)
            or any(_is_within(part, word) for word in unknown)
        )


def parts_of(name: str) -> set[str]:
    """O'Neil is "oneil", and also "neil". An initial or a number tells nothing by itself."""
    split = (*words_by_look(name), *words_by_look(re.sub("['’]", " ", name)))
    telling = (w for w in split if w >= _FIRST_UNSPACED or (len(w) > 1 and not w.isdigit()))
    return {name_key(name), *telling}


def _words_and_pairs(text: str) -> set[str]:
    words = words_by_look(text)
    return {*words, *map("".join, pairwise(words))}


def _is_unspaced_in(part: str, text: str) -> bool:
    """An emoji is no word, so the text is searched as it was typed too."""
    return part >= _FIRST_UNSPACED and (part in text or part in name_key(text))


def _is_within(part: str, word: str) -> bool:
    """A short name lies inside too many words: Zoe is in "zoehat", but Ann is not in "cannot"."""
    if len(part) >= _LETTERS_ANYWHERE:
        return part in word
    if len(part) >= _LETTERS_AT_AN_END:
        return word.startswith(part) or word.endswith(part)
    return word == f"{part}s"


@cache
def _everyday_words() -> frozenset[str]:
    """Those of the bundled prompts, so that "banana" is not taken to be about Ana."""
    return frozenset(words_by_look(b" ".join(bundled_bank_files().values()).decode()))
