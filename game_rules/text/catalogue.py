"""Sentences by key in each language, with the plurals, numbers and lists of that language.

A catalogue is in parts. Each part has a JSON file for each language, `LANGUAGE.json` or
`PART.LANGUAGE.json`, and whatever a language lacks is said in English.
"""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache

from babel import Locale, negotiate_locale
from babel.lists import format_list
from babel.numbers import format_decimal

from game_rules import bundled

ENGLISH = "en"
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_LEAST_GROUPED = 10_000


class Phrase:
    """Something to say, before it is known who reads it: a key of the catalogue, and its values.

    A value is text, a number, another phrase or a list of those. `count` chooses the plural form.
    """

    def __init__(self, key: str, /, **values: object) -> None:
        self.key = key
        self.values = values

    def worded(self, language: str) -> str:
        return _BUNDLED.word(self, language)

    def __str__(self) -> str:
        """In English, for the command line and exports."""
        return without_isolates(self.worded(ENGLISH))

    def __repr__(self) -> str:
        return f"Phrase({self.key!r}, **{self.values})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Phrase) and (self.key, self.values) == (other.key, other.values)

    def __hash__(self) -> int:
        return hash(self.key)


class Catalogue:
    def __init__(self, read_parts: Callable[[str], Iterable[bytes]]) -> None:
        """`read_parts` gives the files of one language."""
        self._read_parts = read_parts
        self._loaded: dict[str, dict[str, str]] = {}

    def sentences(self, language: str) -> Mapping[str, str]:
        if language not in self._loaded:
            parts = (
                json.loads(part) for each in (ENGLISH, language) for part in self._read_parts(each)
            )
            self._loaded[language] = {
                key: sentence for part in parts for key, sentence in part.items() if sentence
            }
        return self._loaded[language]

    def word(self, phrase: Phrase, language: str) -> str:
        sentences, key = self.sentences(language), phrase.key
        if (other := f"{key}_other") in sentences:
            form = f"{key}_{locale_of(language).plural_form(phrase.values['count'])}"  # type: ignore[arg-type]
            key = form if form in sentences else other
        line = sentences[key]
        values = {name: self._shown(each, line, language) for name, each in phrase.values.items()}
        return line.format_map(values)

    def _shown(self, value: object, line: str, language: str) -> str:
        match value:
            case Phrase():
                return self.word(value, language)
            case list() | tuple():
                items = [self._shown(each, line, language) for each in value]
                return format_list(items, locale=locale_of(language))
            case int() | float():
                grouped = abs(value) >= _LEAST_GROUPED
                return format_decimal(value, locale=locale_of(language), group_separator=grouped)
            case _:
                return isolated(str(value), line)


def isolated(words: str, line: str = "") -> str:
    """Fences off a name or a guess where directions mix, so that it cannot reorder its line."""
    return f"\u2068{words}\u2069" if _RIGHT_TO_LEFT.search(words + line) else words


def without_isolates(line: str) -> str:
    return line.replace("\u2068", "").replace("\u2069", "")


@cache
def locale_of(language: str) -> Locale:
    # Handplay's English is British: "7 January", and no comma before "and".
    return Locale.parse("en-GB" if language == ENGLISH else language, sep="-")


@cache
def languages() -> tuple[str, ...]:
    return tuple(sorted({name.split(".")[-2] for name in bundled.read_folder("text")}))


def best_language(wanted: Iterable[str]) -> str:
    """The first of these tags that Handplay speaks. `de-AT` gets German."""
    found = negotiate_locale(wanted, languages(), sep="-", aliases={}) or ENGLISH
    return next(each for each in languages() if each.lower() == found.lower())


_BUNDLED = Catalogue(bundled.read_sentences)
