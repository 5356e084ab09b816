"""What the prompt banks say about a guess. None of it depends on which prompt is being drawn.

It decides only what is shown and what is refused, so a round replays without it.
"""

from collections.abc import Collection, Iterable
from functools import cache, cached_property, lru_cache

from game_rules import limits
from game_rules.prompts import Bank, Judging, Prompt
from game_rules.text.judge import has_key_words, telling_forms
from game_rules.text.rude_words import is_rude
from game_rules.text.word_forms import word_forms

_BANKS_KEPT = 256

type _KeyWords = tuple[tuple[str, ...], ...]


class Vocabulary:
    def __init__(
        self, in_play: Bank = (), banks: Iterable[Bank] = (), languages: Collection[str] = ()
    ) -> None:
        self._languages = languages
        self._in_play = _index(tuple(in_play))
        language = self._in_play.judging.language
        alike = (bank for bank in banks if bank and bank[0].judging.language == language)
        self._indexes = [self._in_play, *(_index(tuple(bank)) for bank in alike)]

    def spelling(self, guess: str) -> str | None:
        """The prompt that this guess is, as its bank has it."""
        return next(filter(None, (index.spelling(guess) for index in self._indexes)), None)

    def wins_several(self, guess: str) -> bool:
        """Whether it lists the key words of different prompts, so as to win whichever is drawn."""
        index = self._in_play
        if not index.by_key_word or index.forms.as_typed(guess) & index.telling:
            return False
        parts = index.forms.spelling.phrases(guess, limits.PROMPT_LENGTH)
        likely = {groups for part in parts for groups in index.by_key_word.get(part, ())}
        wanted = ([*map(index.group_forms, groups)] for groups in likely)
        used = [parts & set().union(*each) for each in wanted if has_key_words(parts, each)]
        return bool(used) and set().union(*used) not in used

    def is_fit_to_share(self, guess: str) -> bool:
        """It is rude in none of the room's languages, and is no list of the bank's words."""
        return not (is_rude(guess, self._languages) or self._mentions_several(guess))

    def _mentions_several(self, guess: str) -> bool:
        """Whether it holds two words of the bank in play, with or without spaces between them."""
        index = self._in_play
        text = index.forms.spelling.key(guess)
        mentions = start = 0
        while start < len(text) and mentions < 2:
            length = next((n for n in index.lengths if text[start : start + n] in index.telling), 0)
            mentions += bool(length)
            start += length or 1
        return mentions > 1


class _Index:
    def __init__(self, bank: Bank) -> None:
        self._bank = bank
        self.judging = bank[0].judging if bank else Judging()
        self.forms = word_forms(self.judging)
        self.group_forms = cache(self.forms.of_key_words)
        self._spellings = {
            form: each.text for each in reversed(bank) for form in self.forms.as_typed(each.text)
        }

    def spelling(self, guess: str) -> str | None:
        longest_first = sorted(self.forms.as_typed(guess), key=len, reverse=True)
        return next(filter(None, map(self._spellings.get, longest_first)), None)

    @cached_property
    def telling(self) -> set[str]:
        return {text for prompt in self._bank for text in telling_forms(prompt, self.forms)}

    @cached_property
    def lengths(self) -> list[int]:
        """Of those, longest first."""
        return sorted({*map(len, self.telling)}, reverse=True)

    @cached_property
    def by_key_word(self) -> dict[str, list[_KeyWords]]:
        """Each prompt's, under the words of its first group, of which a winning guess holds one."""
        found: dict[str, list[_KeyWords]] = {}
        for groups in filter(None, (prompt.key_words for prompt in self._bank)):
            for form in self.group_forms(groups[0]):
                found.setdefault(form, []).append(groups)
        return found


@lru_cache(maxsize=_BANKS_KEPT)  # Every turn of every room asks for the same few.
def _index(bank: tuple[Prompt, ...]) -> _Index:
    return _Index(bank)
