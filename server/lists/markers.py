"""The bullets and numbers before the items of a list that was copied out of a document."""

import re
from collections.abc import Mapping

from lab.spreadsheets.sheets import Cells

MARKER = re.compile(
    r"\s*(?:[-*+–—]\s(?:\[[ xX]\]\s)?|[•◦‣▪●○■·☐\uf0b7]"  # Word's bullet is a private character.
    r"|\(?\d{1,4}[.)](?!\d)|\d{1,4}(?:\s-|:)\s)\s*(?=\S)"
)
_BARE_NUMBER = re.compile(r"\s*(\d{1,4})[\s,;]+(?=[^\W\d])")


def without_markers(rows: Mapping[int, Cells]) -> dict[int, Cells]:
    """A bare number is part of its item, as in "3 pigs", unless the numbers count up from 1."""
    bare = {n: found for n, (line,) in rows.items() if (found := _BARE_NUMBER.match(line))}
    counted = len(bare) > max(1, len(rows) // 2) and all(
        int(found[1]) == count for count, found in enumerate(bare.values(), start=1)
    )
    marker = _BARE_NUMBER if counted else MARKER
    return {
        number: [line[found.end() :] if (found := marker.match(line)) else line]
        for number, (line,) in rows.items()
    }
