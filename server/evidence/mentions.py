"""Finds pupils' names in typed text, whatever their case or accents."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from itertools import chain, groupby
from typing import Any

from game_rules.room import events
from game_rules.text.folding import is_mark, squash, words
from server.evidence.store import Store

_STAND_IN = "[name]"
"""Never a pseudonym: "Pupil 1a2b apple" would tell which pupil is called Green."""
_FIRST_UNSPACED = "\u0e00"  # From Thai onwards, many scripts put no space round a word.


class Mentions:
    def __init__(self, names: Iterable[str]) -> None:
        """Each word of a name counts by itself too."""
        self._parts = {
            part for name in names for part in (squash(name), *filter(_is_telling, _parts(name)))
        } - {""}
        unspaced = [part for part in self._parts if part >= _FIRST_UNSPACED]
        longest_first = sorted(unspaced, key=len, reverse=True)
        self._unspaced = re.compile("|".join(map(re.escape, longest_first)) or "(?!)")

    def replaced(self, text: str) -> str:
        spaced = re.sub(r"\S+", lambda chunk: self._in_chunk(chunk[0]), text)
        composed = unicodedata.normalize("NFC", spaced)
        result, found = self._unspaced.subn(_STAND_IN, composed)
        return result if found else spaced

    def found_in(self, text: str) -> bool:
        return self.replaced(text) != text

    def found_in_guess(self, text: str, verdict: object, prompt: Mapping[str, Any]) -> bool:
        """The answer "rose" is not about Rose. But a guess that wins by key words may say more."""
        if verdict != "right":
            return self.found_in(text)
        if not (groups := prompt.get("key_words")):
            return False
        answers = (prompt["text"], *prompt.get("other_answers", ()), *chain(*groups))
        own = {word for answer in answers for word in words(answer)}
        return self.found_in(" ".join(each for each in text.split() if squash(each) not in own))

    def _in_chunk(self, chunk: str) -> str:
        """A name with digits or stops in it, such as R2D2, is no run of letters."""
        runs = ("".join(run) for _, run in groupby(chunk, _in_word))
        by_runs = "".join(self._whole(run, squash(run) or run) for run in runs)
        return by_runs if by_runs != chunk else self._whole(chunk, squash(chunk))

    def _whole(self, text: str, folded: str) -> str:
        return _STAND_IN if folded in self._parts else text


def prompts_of(store: Store, room: str) -> dict[int, Mapping[str, Any]]:
    """By round, with their other answers and key words."""
    return {
        event.round: event.setup["prompt"]
        for _, _, event in store.some_events(room, (events.RoundStarted,))
        if isinstance(event, events.RoundStarted) and event.game == "air-art"
    }


def _parts(name: str) -> list[str]:
    """Split both as a guess is, and as `replaced` splits: O'Neil is "oneil", and also "neil"."""
    return [*words(name), *(squash("".join(run)) for kept, run in groupby(name, _in_word) if kept)]


def _in_word(char: str) -> bool:
    return (char.isalpha() or is_mark(char)) and unicodedata.east_asian_width(char) != "W"


def _is_telling(word: str) -> bool:
    """An initial or a number is not: "Sam B 2" is found by "Sam"."""
    return word >= _FIRST_UNSPACED or (len(word) > 1 and not word.isdigit())
