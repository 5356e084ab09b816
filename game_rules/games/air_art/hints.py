"""The row of blanks above the board, which gives up letters as time passes."""

import unicodedata
from collections.abc import Collection
from random import Random

from game_rules.text.folding import is_mark

_MOST_HINTS = 6
_LETTERS_FOR_EACH_HINT = 3
_FIRST_HINT_AT = 0.4
_LAST_HINT_BEFORE = 0.9


def choose_hints(prompt: str, chance: Random) -> list[int]:
    """The places of the letters to give away, in order."""
    letters = [place for place, cell in enumerate(_cells(prompt)) if _is_secret(cell)]
    return chance.sample(letters, min(_MOST_HINTS, len(letters) // _LETTERS_FOR_EACH_HINT))


def hint_times_ms(hints: int, turn_ms: int) -> list[int]:
    span = _LAST_HINT_BEFORE - _FIRST_HINT_AT
    return [round(turn_ms * (_FIRST_HINT_AT + span * hint / hints)) for hint in range(hints)]


def mask(prompt: str, given: Collection[int]) -> list[str | None]:
    """The prompt with None for each hidden letter. Spaces and punctuation always show."""
    cells = _cells(prompt)
    if not any(map(_is_secret, cells)):
        return [None] * len(cells)  # A prompt of emoji would otherwise show whole.
    return [
        None if _is_secret(cell) and place not in given else cell
        for place, cell in enumerate(cells)
    ]


def reads_right_to_left(prompt: str) -> bool:
    """Blanks have no direction of their own, so a page cannot tell from them."""
    first_letter = next(filter(str.isalpha, prompt), "a")
    return unicodedata.bidirectional(first_letter) in ("R", "AL")


def _cells(prompt: str) -> list[str]:
    """Characters with their marks attached."""
    cells: list[str] = []
    for char in prompt:
        if cells and is_mark(char):
            cells[-1] += char
        else:
            cells.append(char)
    return cells


def _is_secret(cell: str) -> bool:
    return cell[0].isalnum()
