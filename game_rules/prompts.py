"""Prompts, and the banks that hold them."""

from collections.abc import Sequence
from random import Random

from game_rules.model import Model
from game_rules.text.catalogue import ENGLISH
from game_rules.text.language_tag import LanguageTag


class Judging(Model):
    """How a bank's guesses are compared with its prompts."""

    language: LanguageTag = ENGLISH
    """It decides articles, plurals, and which accented letters are letters of their own."""
    forgiving_spelling: bool = False
    exact_accents: bool = False


class Prompt(Model):
    text: str
    other_answers: tuple[str, ...] = ()
    key_words: tuple[tuple[str, ...], ...] = ()
    """A guess also wins if it holds one word from every group."""
    judging: Judging = Judging()


type Bank = Sequence[Prompt]


def next_prompt(bank: Bank, earlier: Sequence[str], chance: Random) -> int:
    """The place of a prompt that has not come up since the bank was last used up."""
    texts = {prompt.text for prompt in bank}
    unused = set(texts)
    for text in earlier:
        unused.discard(text)
        unused = unused or set(texts)
    if len(unused) > 1:
        unused.difference_update(earlier[-1:])  # A fresh pass should not open with a repeat.
    return chance.choice([place for place, prompt in enumerate(bank) if prompt.text in unused])
