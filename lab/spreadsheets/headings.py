"""Recognises the headings of columns, however they are spelt and whatever remark follows them."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from game_rules.text.folding import squash, words

_LONGEST = 100
_REMARK = re.compile(r"(?<=\S)(\s*[(\[]|\s-\s).*", re.DOTALL)  # As in "Team (optional)".


class Heading(NamedTuple):
    rank: int
    """Of two headings with one meaning, the lower is the likelier."""
    meaning: str


class Headings:
    def __init__(self, columns: Mapping[str, Sequence[str]], fillers: Collection[str] = ()) -> None:
        """Each meaning has its headings, the likeliest first. `fillers` may be added to any."""
        self._fillers = {squash(word) for word in fillers}
        self._known: dict[str, Heading] = {}
        for meaning, headings in columns.items():
            for rank, heading in enumerate(headings):
                self._known.setdefault(squash(heading), Heading(rank, meaning))

    def of(self, cell: str) -> Heading | None:
        return next(filter(None, map(self._known.get, spellings(cell, self._fillers))), None)

    def places(self, cells: Sequence[str]) -> dict[str, int]:
        """For each meaning in a row, its likeliest column."""
        found = sorted((each, place) for place, cell in enumerate(cells) if (each := self.of(cell)))
        return {heading.meaning: place for heading, place in reversed(found)}


def spellings(cell: str, fillers: Collection[str] = ()) -> tuple[str, ...]:
    """A heading squashed: whole, without its remark, and without its fillers too."""
    if len(cell) > _LONGEST:
        return ()
    short = _REMARK.sub("", cell)
    return squash(cell), squash(short), "".join(w for w in words(short) if w not in fillers)
