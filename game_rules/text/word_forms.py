"""The other ways to write the same answer: with no article, in the plural, or with figures."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import product

import Stemmer
from unicode_rbnf import RbnfEngine

from game_rules.prompts import Judging
from game_rules.text.language_rules import each_rewriting, rewritten, rules_of
from game_rules.text.spelling import Spelling, Words

_SHORTEST_NOUN = 2
_SHORTEST_STEM = 3
_MOST_DIGITS_SPELT = 7
_MOST_WORDS_VARIED = 8
_MOST_NUMBERS_SPELT = 2


class WordForms:
    """Every form has its words run together, since a guess may leave out the spaces."""

    def __init__(self, judging: Judging) -> None:
        self.spelling = Spelling(judging)
        self._language = judging.language
        self._rules = rules_of(judging.language)
        self._respellings = () if judging.exact_accents else self._rules.respellings
        self._is_respelt = _any_of(pattern for pattern, _ in self._respellings).search
        self._articles = [self.spelling.words(article) for article in self._rules.articles]

    def as_typed(self, text: str) -> set[str]:
        """With and without an article, since "A frame" may be typed `aframe` or `frame`."""
        return {"".join(words) for words in self._without_articles(text)}

    def same(self, text: str) -> set[str]:
        """Those, other right spellings such as colour and color, and figures in words."""
        readings = self._respelt(text)
        return {"".join(each) for words in readings for each in (words, *self._in_words(words))}

    def in_other_number(self, text: str) -> set[str]:
        """Plurals, or where only a stemmer can tell, singulars. Any one word changes, or all."""
        found: set[str] = set()
        for words in (each for each in self._respelt(text) if len(each) <= _MOST_WORDS_VARIED):
            others = [self._word_in_other_number(word) for word in words]
            for place, changed in enumerate(others):
                before, after = "".join(words[:place]), "".join(words[place + 1 :])
                found.update(before + word + after for word in changed)
            if len(words) == 2:  # An adjective agrees with its noun.
                found.update(map("".join, product(*others)))
        return found

    def of_key_words(self, group: Iterable[str]) -> set[str]:
        return {form for word in group for form in self.same(word) | self.in_other_number(word)}

    def by_sound(self, form: str) -> str:
        return rewritten(form, self._rules.sounds)

    def _without_articles(self, text: str) -> set[Words]:
        words = self.spelling.words(text) or (self.spelling.key(text),)
        bare = [words[len(each) :] for each in self._articles if words[: len(each)] == each]
        if self._rules.joined_articles:
            bare.append(tuple(map(self._without_joined_article, words)))
        return {words, *filter(None, bare)}

    def _without_joined_article(self, word: str) -> str:
        bare = (word.removeprefix(article) for article in self._rules.joined_articles)
        return min((each for each in bare if len(each) >= _SHORTEST_NOUN), key=len, default=word)

    def _respelt(self, text: str) -> set[Words]:
        readings = self._without_articles(text)
        return readings | {tuple(map(self._respelt_word, words)) for words in readings}

    def _respelt_word(self, word: str) -> str:
        return rewritten(word, self._respellings) if self._is_respelt(word) else word

    def _in_words(self, words: Words) -> Iterable[Words]:
        figures = {word for word in words if word.isdecimal() and not word.startswith("00")}
        if not figures or sum(map(str.isdecimal, words)) > _MOST_NUMBERS_SPELT:
            return ()
        return product(*(self._spelt(word) if word in figures else [word] for word in words))

    def _spelt(self, figures: str) -> set[str]:
        if len(figures) > _MOST_DIGITS_SPELT or not (engine := _number_speller(self._language)):
            return {figures}
        in_every_gender = engine.format_number(int(figures)).text_by_ruleset.values()
        spelt = set(map(self.spelling.key, in_every_gender))
        return spelt.union(*(each_rewriting(each, self._rules.number_wordings) for each in spelt))

    def _word_in_other_number(self, word: str) -> list[str]:
        if len(word) < _SHORTEST_NOUN or not word[-1].isalpha():
            return []
        if self._rules.plurals:
            return each_rewriting(word, self._rules.plurals)
        return [*self._without_endings(word)]

    def _without_endings(self, word: str) -> Iterator[str]:
        """A shared stem alone is too little: Spanish stemmers make one word of casa and caso."""
        if stemmer := _stemmer(self._language):
            shorter = (word[:end] for end in range(_SHORTEST_STEM, len(word)))
            yield from (
                each for each in shorter if stemmer.stemWord(each) == stemmer.stemWord(word)
            )


@lru_cache(maxsize=64)
def word_forms(judging: Judging) -> WordForms:
    return WordForms(judging)


def _any_of(patterns: Iterable[re.Pattern[str]]) -> re.Pattern[str]:
    """One search is much quicker than one for each."""
    return re.compile("|".join(each.pattern for each in patterns) or "(?!)")


@cache
def _number_speller(language: str) -> RbnfEngine | None:
    known = language in RbnfEngine.get_supported_languages()
    return RbnfEngine.for_language(language) if known else None


@cache
def _stemmer(language: str) -> Stemmer.Stemmer | None:
    try:
        return Stemmer.Stemmer(language)
    except KeyError:
        return None
