"""Finds pupils' names in typed text, whatever their case or accents."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import groupby

from game_rules.text.folding import is_mark, squash, words

_ONE_OF_SEVERAL = "[name]"
_FIRST_UNSPACED = "\u0e00"  # From Thai onwards, many scripts put no space round a word.


class Mentions:
    def __init__(self, stand_ins: Iterable[tuple[str, str]]) -> None:
        """From (name, what to put in its place). Each word of a name counts by itself too."""
        self._stand_ins: dict[str, str] = {}
        for name, stand_in in stand_ins:
            for part in {squash(name), *filter(_is_telling, _parts(name))} - {""}:
                if self._stand_ins.setdefault(part, stand_in) != stand_in:
                    self._stand_ins[part] = _ONE_OF_SEVERAL
        unspaced = [part for part in self._stand_ins if part >= _FIRST_UNSPACED]
        longest_first = sorted(unspaced, key=len, reverse=True)
        self._unspaced = re.compile("|".join(map(re.escape, longest_first)) or "(?!)")

    def replaced(self, text: str) -> str:
        spaced = re.sub(r"\S+", lambda chunk: self._in_chunk(chunk[0]), text)
        composed = unicodedata.normalize("NFC", spaced)
        result, found = self._unspaced.subn(lambda match: self._stand_ins[match[0]], composed)
        return result if found else spaced

    def found_in(self, text: str) -> bool:
        return self.replaced(text) != text

    def _in_chunk(self, chunk: str) -> str:
        """A name with digits or stops in it, such as R2D2, is no run of letters."""
        runs = ("".join(run) for _, run in groupby(chunk, _in_word))
        by_runs = "".join(self._stand_ins.get(squash(run) or run, run) for run in runs)
        return by_runs if by_runs != chunk else self._stand_ins.get(squash(chunk), chunk)


def _parts(name: str) -> list[str]:
    """Split both as a guess is, and as `replaced` splits: O'Neil is "oneil", and also "neil"."""
    return [*words(name), *(squash("".join(run)) for kept, run in groupby(name, _in_word) if kept)]


def _in_word(char: str) -> bool:
    return (char.isalpha() or is_mark(char)) and unicodedata.east_asian_width(char) != "W"


def _is_telling(word: str) -> bool:
    """An initial or a number is not: "Sam B 2" is found by "Sam"."""
    return word >= _FIRST_UNSPACED or (len(word) > 1 and not word.isdigit())
