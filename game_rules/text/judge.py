"""Decides whether a guess is the prompt, and whether it would give the prompt away."""

from collections.abc import Iterable
from enum import StrEnum

from rapidfuzz.distance import OSA
from rapidfuzz.fuzz import partial_ratio
from rapidfuzz.process import extractOne

from game_rules import limits
from game_rules.prompts import Prompt
from game_rules.text.folding import squash, words
from game_rules.text.rude_words import is_rude

_ARTICLES = ("a", "an", "the")
_SHORTEST_CLUE = 4
_MOST_SLIPS = 2
_TWO_SLIPS_FROM_LENGTH = 7
_BURIED_ANSWER_SIMILARITY = 80
_MOST_WORDS = limits.GUESS_LENGTH // 2
"""As many as can be typed. Folding can make more, since one character may stand for a phrase."""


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
        self._answers = {
            form for text in (prompt.text, *prompt.other_answers) for form in forms(text)
        }
        self.key_words = [
            {squash(word) + plural for word in group for plural in ("", "s")}
            for group in prompt.key_words
        ]
        long_words = {word for word in words(prompt.text) if len(word) >= _SHORTEST_CLUE}
        self._clues = long_words.union(*self.key_words)
        self.telling = self._answers | self._clues
        """Whatever names the prompt, or a part of it."""
        self._longest_phrase = max(map(len, self.telling)) + _MOST_SLIPS

    def verdict(self, guess: str) -> Judgement:
        whole, parts = forms(guess), phrases(guess, self._longest_phrase)
        if self._answers & whole or self.has_key_words(parts):
            return Judgement.RIGHT
        # Only a whole guess can be close, or a list would be told whether the answer is on it.
        if self._clues & whole or self._any_near(whole):
            return Judgement.CLOSE
        squashed = squash(guess)
        buried = any(_is_buried(text, squashed) for text in self.telling)
        if buried or self._any_near(parts) or is_rude(guess):
            return Judgement.WITHHELD
        return Judgement.WRONG

    def has_key_words(self, parts: set[str]) -> bool:
        return bool(self.key_words) and all(group & parts for group in self.key_words)

    def _any_near(self, texts: Iterable[str]) -> bool:
        return any(
            extractOne(answer, texts, scorer=OSA.distance, score_cutoff=_slips_allowed(answer))
            for answer in self._answers
        )


def forms(text: str) -> set[str]:
    """With and without a leading article, since "A frame" may be typed `aframe` or `frame`."""
    parts = words(text)
    if len(parts) > 1 and parts[0] in _ARTICLES:
        return {"".join(parts), "".join(parts[1:])}
    return {squash(text)}


def phrases(text: str, longest: int) -> set[str]:
    """Every run of neighbouring words that has at most this many letters."""
    parts = words(text)[:_MOST_WORDS]
    runs = set()
    for start in range(len(parts)):
        run = ""
        for part in parts[start:]:
            if len(run := run + part) > longest:
                break
            runs.add(run)
    return runs if parts else {squash(text)}


def _slips_allowed(answer: str) -> int:
    return _MOST_SLIPS if len(answer) >= _TWO_SLIPS_FROM_LENGTH else int(len(answer) > 1)


def _is_buried(answer: str, guess: str) -> bool:
    if min(len(answer), len(guess)) < _SHORTEST_CLUE:
        return answer in guess
    return bool(partial_ratio(answer, guess, score_cutoff=_BURIED_ANSWER_SIMILARITY))
