"""Decides whether a guess is the prompt, and whether it would give the prompt away."""

import re
from collections.abc import Iterable
from enum import StrEnum

from rapidfuzz.distance import OSA, Hamming
from rapidfuzz.fuzz import partial_ratio
from rapidfuzz.process import extractOne

from game_rules.prompts import Prompt
from game_rules.text.folding import is_mark, squash
from game_rules.text.rude_words import is_rude
from game_rules.text.spelling import is_formula
from game_rules.text.word_forms import WordForms, word_forms

_SHORTEST_CLUE = 4
_REMARK = re.compile(r"(?<=\w\w) \([^\W\dA-Z][^\dA-Z()]*\)$")  # As in "bat (animal)".
_MOST_SLIPS = 2
_TWO_SLIPS_FROM_LENGTH = 7
_BURIED_ANSWER_SIMILARITY = 80
# In shorter words a slip too often makes another word: horse and house, carrot and parrot.
_SLIP_FORGIVEN_FROM_LENGTH = 7
_SWAP_FORGIVEN_FROM_LENGTH = 5


class Judgement(StrEnum):
    RIGHT = "right"
    CLOSE = "close"
    """Told to the guesser alone."""
    WITHHELD = "withheld"
    """Wrong, and either rude or too like the answer to pass on. The guesser is told only wrong."""
    WRONG = "wrong"


class Judge:
    """Holds one prompt's answers, folded once for all the guesses of a turn."""

    def __init__(self, prompt: Prompt) -> None:
        self._judging = prompt.judging
        forms = self._forms = word_forms(prompt.judging)
        formulas = [text for text in _answers(prompt) if is_formula(text)]
        texts = [text for text in _answers(prompt) if text not in formulas]
        self._formulas = set(map(forms.spelling.formula, formulas))
        self._as_typed = _all(map(forms.as_typed, texts))
        self._answers = _all(map(forms.same, texts))
        self._winning = self._answers | _all(map(forms.in_other_number, texts))
        self._key_words = [forms.of_key_words(group) for group in prompt.key_words]
        self._clues = _long_words(prompt, forms).union(*self._key_words)
        self._telling = self._answers | self._clues | telling_forms(prompt, forms)
        self._longest_phrase = max(map(len, self._telling)) + _MOST_SLIPS

    def verdict(self, guess: str) -> Judgement:
        whole = self._forms.as_typed(guess)
        parts = self._forms.spelling.phrases(guess, self._longest_phrase)
        if self._is_an_answer(guess) or has_key_words(parts, self._key_words):
            return Judgement.RIGHT
        # No slip of spelling changes a number or a sign: 35 is not nearly 3.5.
        pairs = [(a, g) for a in self._as_typed for g in whole if _signs(a) == _signs(g)]
        if self._judging.forgiving_spelling and any(self._is_misspelt(*each) for each in pairs):
            return Judgement.RIGHT
        # Only a whole guess can be close, or a list would be told whether the answer is on it.
        if self._clues & whole or any(_is_near(answer, [typed]) for answer, typed in pairs):
            return Judgement.CLOSE
        squashed = squash(guess)
        if (
            any(_is_buried(squash(text), squashed) for text in self._telling)
            or any(_is_near(answer, parts) for answer in self._answers)
            or is_rude(guess, [self._judging.language])
        ):
            return Judgement.WITHHELD
        return Judgement.WRONG

    def _is_an_answer(self, guess: str) -> bool:
        forms = self._forms
        return bool(
            self._winning & forms.same(guess)
            or self._answers & forms.in_other_number(guess)
            or (self._formulas and forms.spelling.formula(guess) in self._formulas)
        )

    def _is_misspelt(self, answer: str, guess: str) -> bool:
        if _accented(answer) != _accented(guess):  # Only the accents that count are left by now.
            return False
        meant, sounded = self._forms.by_sound(answer), self._forms.by_sound(guess)
        # Children get the first sound right: "fountain" is no slip for mountain.
        slips = int(len(answer) >= _SLIP_FORGIVEN_FROM_LENGTH and meant[:1] == sounded[:1])
        swapped = OSA.distance(answer, guess) == 1 and Hamming.distance(answer, guess) == 2
        return OSA.distance(meant, sounded) <= slips or (
            swapped and len(answer) == len(guess) >= _SWAP_FORGIVEN_FROM_LENGTH
        )


def telling_forms(prompt: Prompt, forms: WordForms) -> set[str]:
    """What names the prompt or a part of it, as written. It is quick enough for a whole bank."""
    key_words = (forms.spelling.key(word) for group in prompt.key_words for word in group)
    return _long_words(prompt, forms).union(key_words, *map(forms.as_typed, _answers(prompt)))


def has_key_words(phrases: set[str], groups: list[set[str]]) -> bool:
    return bool(groups) and all(group & phrases for group in groups)


def _answers(prompt: Prompt) -> set[str]:
    return {prompt.text, _REMARK.sub("", prompt.text), *prompt.other_answers}


def _long_words(prompt: Prompt, forms: WordForms) -> set[str]:
    return {word for word in forms.spelling.words(prompt.text) if len(word) >= _SHORTEST_CLUE}


def _all(sets: Iterable[set[str]]) -> set[str]:
    return {each for some in sets for each in some}


def _signs(form: str) -> list[str]:
    return [char for char in form if not (char.isalpha() or is_mark(char))]


def _accented(form: str) -> list[str]:
    return [char for char in form if squash(char) != char]


def _is_near(answer: str, texts: Iterable[str]) -> bool:
    """Whatever their accents, so that a guess which lacks only those is close."""
    slips = _MOST_SLIPS if len(answer) >= _TWO_SLIPS_FROM_LENGTH else int(len(answer) > 1)
    plain = map(squash, texts)
    return bool(extractOne(squash(answer), plain, scorer=OSA.distance, score_cutoff=slips))


def _is_buried(answer: str, guess: str) -> bool:
    if min(len(answer), len(guess)) < _SHORTEST_CLUE:
        return answer in guess
    return bool(partial_ratio(answer, guess, score_cutoff=_BURIED_ANSWER_SIMILARITY))
