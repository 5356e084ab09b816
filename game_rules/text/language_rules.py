"""What the rules know of a language's words, from its file in `data/words`."""

import re
import tomllib
from functools import cache

from game_rules import bundled
from game_rules.model import Model

_SAME_RULES = {"no": "nb", "nn": "nb", "bs": "hr", "sr": "hr"}

type Rewrites = tuple[tuple[re.Pattern[str], str], ...]
"""Patterns, each with what takes its place. They see one word at a time, in small letters."""


class MadeUpNames(Model):
    pattern: str
    """Holds `{adjective}` and `{animal}`."""
    adjectives: tuple[str, ...]
    animals: tuple[str, ...]


class RudeWords(Model):
    source: str | None = None
    """The name of one of glin-profanity's lists."""
    also: tuple[str, ...] = ()
    """What that list lacks. A word that begins with a star is rude inside other words too."""
    innocent: tuple[str, ...] = ()
    """What it has that is also a name, or a word that a child would use."""


class LanguageRules(Model):
    own_letters: str = ""
    """Accented letters that the alphabet counts apart, such as the Spanish ñ."""
    small_letters: dict[str, str] = {}
    """For letters whose small form is not what Unicode makes it."""
    articles: tuple[str, ...] = ()
    joined_articles: tuple[str, ...] = ()
    """Those that are written as the start of the word."""
    ampersand: str = "&"
    """The word that it stands for."""
    plurals: Rewrites = ()
    """Each that fits gives a possible plural. With none, the language's stemmer is asked."""
    respellings: Rewrites = ()
    """Together they bring the right spellings of a word to one."""
    number_wordings: Rewrites = ()
    """Each that fits a number in words, run together, gives another way to say it."""
    sounds: Rewrites = ()
    """Together they bring spellings that sound alike to one."""
    names: MadeUpNames | None = None
    rude: RudeWords = RudeWords()


def rules_of(language: str) -> LanguageRules:
    return _parsed(_files().get(f"{_SAME_RULES.get(language, language)}.toml", b""))


@cache
def known_languages() -> tuple[str, ...]:
    return tuple(sorted(name.removesuffix(".toml") for name in _files()))


@cache
def _files() -> dict[str, bytes]:
    return bundled.read_folder("words")


@cache
def _parsed(file: bytes) -> LanguageRules:
    return LanguageRules.model_validate(tomllib.loads(file.decode()))


def each_rewriting(word: str, rewrites: Rewrites) -> list[str]:
    return [pattern.sub(new, word, count=1) for pattern, new in rewrites if pattern.search(word)]


def rewritten(word: str, rewrites: Rewrites) -> str:
    for pattern, replacement in rewrites:
        word = pattern.sub(replacement, word)
    return word
