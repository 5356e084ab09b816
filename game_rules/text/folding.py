"""Reduces typed text to what a reader would call the same words."""

import unicodedata
from functools import lru_cache

# Latin letters whose accent is not a separate mark. The dotless i is here because Turkish
# capitals lose the difference: IŞIK is ışık.
PLAIN_LATIN = str.maketrans({"ı": "i", "ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe"})
_APOSTROPHES = "'’"
# Invisible, but emoji and several scripts are spelt with them.
_JOINERS = "\u200c\u200d"
# Classed as letters or symbols, but drawn as nothing.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
_LONGEST_LIGATURE = 6  # A few Arabic ones are whole sentences.


def tidy(text: str) -> str:
    """The text as it should be shown: single spaces, and nothing invisible."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    shown = "".join(char for char in spaced if char in _JOINERS or not _is_invisible(char))
    return " ".join(shown.split()).strip(_JOINERS + " ")


@lru_cache(maxsize=8)  # Judging one guess asks for its words several times.
def words(text: str) -> tuple[str, ...]:
    """The words of a text without case, punctuation or the accents on Latin letters.

    Marks on other scripts stay, since they make different words: かき is not かぎ. No character
    gives more than one word or a few letters, so a limit on the text also limits its words.
    """
    kept = []
    after_latin = False
    for char in "".join(map(_spelt_out, text)):
        if is_mark(char):
            if not after_latin and not _is_variation_selector(char):
                kept.append(char)
        elif char.isalnum():
            kept.append(char)
            after_latin = char.isascii()
        elif char not in _APOSTROPHES and not _is_invisible(char):
            kept.append(" ")
    return tuple(unicodedata.normalize("NFC", "".join(kept)).split())


def squash(text: str) -> str:
    """`words` run together. Text with no letter or digit, such as an emoji, stands for itself."""
    return "".join(words(text)) or "".join(
        char for char in tidy(text) if char not in _JOINERS + " " and not is_mark(char)
    )


def is_mark(char: str) -> bool:
    return unicodedata.category(char).startswith("M")


@lru_cache(maxsize=4_096)
def _spelt_out(char: str) -> str:
    spelt = unicodedata.normalize("NFKD", char.casefold()).casefold().translate(PLAIN_LATIN)
    if len(spelt) > _LONGEST_LIGATURE:
        return char
    if any(map(str.isalnum, spelt)):
        return "".join(each for each in spelt if each.isalnum() or is_mark(each))
    return spelt


def _is_invisible(char: str) -> bool:
    return char in _BLANKS or unicodedata.category(char) in ("Cc", "Cf", "Cs")


def _is_variation_selector(char: str) -> bool:
    return "\ufe00" <= char <= "\ufe0f"
