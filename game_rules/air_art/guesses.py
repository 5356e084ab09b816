"""Decides whether a guess is the prompt, and whether other pupils may read it."""

from enum import StrEnum

from rapidfuzz.distance import OSA
from rapidfuzz.fuzz import partial_ratio

from game_rules.air_art.prompts import Prompt
from game_rules.text.conduct import is_rude
from game_rules.text.folding import squash, words

_ARTICLES = ("a", "an", "the")
_SHORTEST_CLUE = 4
_TWO_SLIPS_FROM_LENGTH = 7
_BURIED_ANSWER_SIMILARITY = 80


class Verdict(StrEnum):
    RIGHT = "right"
    CLOSE = "close"
    """Told to the guesser alone."""
    WITHHELD = "withheld"
    """Wrong, and either rude or too like the answer to pass on."""
    WRONG = "wrong"


class Judge:
    """Holds one prompt's answers, folded once for all the guesses of a turn."""

    def __init__(self, prompt: Prompt) -> None:
        self._answers = {
            form for text in (prompt.text, *prompt.other_answers) for form in _forms(text)
        }
        self._key_words = [
            {squash(word) + plural for word in group for plural in ("", "s")}
            for group in prompt.key_words
        ]
        long_words = {word for word in words(prompt.text) if len(word) >= _SHORTEST_CLUE}
        self._clues = long_words.union(*self._key_words)

    def verdict(self, guess: str) -> Verdict:
        phrases = _phrases(guess)
        if not self._answers.isdisjoint(_forms(guess)):
            return Verdict.RIGHT
        if self._key_words and all(group & phrases for group in self._key_words):
            return Verdict.RIGHT
        # A guess that merely contains the answer does not win, or listing words would.
        if self._clues & phrases or any(
            _is_near(phrase, answer) for answer in self._answers for phrase in phrases
        ):
            return Verdict.CLOSE
        whole = squash(guess)
        if is_rude(guess) or any(_is_buried(text, whole) for text in self._answers | self._clues):
            return Verdict.WITHHELD
        return Verdict.WRONG


def _forms(text: str) -> set[str]:
    """With and without a leading article, since "A frame" may be typed `aframe` or `frame`."""
    parts = words(text)
    if len(parts) > 1 and parts[0] in _ARTICLES:
        return {"".join(parts), "".join(parts[1:])}
    return {squash(text)}


def _phrases(text: str) -> set[str]:
    """Every run of neighbouring words."""
    parts = words(text)
    runs = {
        "".join(parts[start : end + 1]) for end in range(len(parts)) for start in range(end + 1)
    }
    return runs or {squash(text)}


def _is_near(phrase: str, answer: str) -> bool:
    slips = 2 if len(answer) >= _TWO_SLIPS_FROM_LENGTH else min(1, len(answer) - 1)
    return OSA.distance(phrase, answer, score_cutoff=slips) <= slips


def _is_buried(answer: str, guess: str) -> bool:
    if min(len(answer), len(guess)) < _SHORTEST_CLUE:
        return answer in guess
    return partial_ratio(answer, guess) >= _BURIED_ANSWER_SIMILARITY
