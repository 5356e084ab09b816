"""Reads letters by their look, so that a Cyrillic letter cannot disguise a Latin word."""

import unicodedata
from functools import cache, lru_cache
from string import ascii_letters

from game_rules.text.folding import words


@lru_cache(maxsize=2_048)  # Each newcomer's name is compared with every name in the room.
def words_by_look(text: str) -> tuple[str, ...]:
    """`words`, with Latin letters for their twins. Words of one other script stay distinct."""
    decomposed = unicodedata.normalize("NFD", text)
    if not any(map(_is_foreign, decomposed)):
        return words(text)
    chunks = map(_without_intruders, decomposed.split())
    return tuple(word.translate(_twins_by_capital()) for word in words(" ".join(chunks)))


def _is_foreign(char: str) -> bool:
    return char.isalnum() and not char.isascii()


def _without_intruders(word: str) -> str:
    """In a word that is mostly Latin, any other letter is taken for what it looks like."""
    is_latin = sum(char in ascii_letters for char in word) >= sum(map(_is_foreign, word))
    return word.translate(_twins()) if is_latin else word


@cache
def _twins() -> dict[int, str]:
    """From Unicode's confusables. They take a moment to load, and most classes never need them."""
    from confusable_homoglyphs.confusables import confusables_data  # type: ignore[import-untyped]

    twins = {}
    for latin in ascii_letters:
        for alike in confusables_data.get(latin, ()):
            char = alike["c"].strip("\u200e")
            if len(char) == 1 and _is_foreign(char):
                # Unicode files every upright stroke under l.
                twins[ord(char)] = "I" if latin == "l" and char.isupper() else latin
    return twins


@cache
def _twins_by_capital() -> dict[int, str]:
    """For text whose case is folded. Only one letter of a script stands for each Latin one."""
    letters: dict[tuple[str, str], str] = {}
    for code, latin in sorted(_twins().items()):
        if (capital := chr(code)).isupper() and latin.isupper():
            script = unicodedata.name(capital).split()[0]
            letters.setdefault((script, latin.lower()), capital.casefold())
    return {ord(letter): latin for (_, latin), letter in letters.items()}
