"""Decides whether a guess is the prompt, and whether it would give the prompt away."""

from collections.abc import Iterable
from enum import StrEnum

from rapidfuzz.distance import OSA, Hamming
from rapidfuzz.fuzz import partial_ratio
from rapidfuzz.process import extractOne

from game_rules.prompts import Prompt
from game_rules.text.folding import is_mark, squash
from game_rules.text.rude_words import is_rude
from game_rules.text.word_forms import word_forms

_SHORTEST_CLUE = 4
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
        texts = (prompt.text, *prompt.other_answers)
        self._as_typed = _all(map(forms.as_typed, texts))
        self._answers = _all(map(forms.same, texts))
        self._winning = self._answers | _all(map(forms.in_other_number, texts))
        self.key_words = [
            _all((*map(forms.same, group), *map(forms.in_other_number, group)))
            for group in prompt.key_words
        ]
        words = forms.spelling.words(prompt.text)
        self._clues = {word for word in words if len(word) >= _SHORTEST_CLUE}.union(*self.key_words)
        self.telling = self._answers | self._clues
        """Whatever names the prompt, or a part of it."""
        self._longest_phrase = max(map(len, self.telling)) + _MOST_SLIPS

    def verdict(self, guess: str) -> Judgement:
        whole = self._forms.as_typed(guess)
        parts = self._forms.spelling.phrases(guess, self._longest_phrase)
        if self._is_an_answer(guess) or self.has_key_words(parts):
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
            any(_is_buried(squash(text), squashed) for text in self.telling)
            or any(_is_near(answer, parts) for answer in self._answers)
            or is_rude(guess, [self._judging.language])
        ):
            return Judgement.WITHHELD
        return Judgement.WRONG

    def has_key_words(self, parts: set[str]) -> bool:
        return bool(self.key_words) and all(group & parts for group in self.key_words)

    def _is_an_answer(self, guess: str) -> bool:
        forms = self._forms
        return bool(
            self._winning & forms.same(guess) or self._answers & forms.in_other_number(guess)
        )

    def _is_misspelt(self, answer: str, guess: str) -> bool:
        if _accented(answer) != _accented(guess):  # Only the accents that count are left by now.
            return False
        slips = int(len(answer) >= _SLIP_FORGIVEN_FROM_LENGTH)
        meant, sounded = self._forms.by_sound(answer), self._forms.by_sound(guess)
        swapped = OSA.distance(answer, guess) == 1 and Hamming.distance(answer, guess) == 2
        return OSA.distance(meant, sounded) <= slips or (
            swapped and len(answer) == len(guess) >= _SWAP_FORGIVEN_FROM_LENGTH
        )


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
