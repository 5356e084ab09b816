"""Reads a list with an item on each line, as it is typed or copied out of a document."""

import re
from collections.abc import Mapping

from game_rules.errors import UserError
from game_rules.text.folding import tidy
from lab.spreadsheets.sheets import Cells

_MARKER = re.compile(
    r"(?:[-*+–—]\s(?:\[[ xX]\]\s)?|[•◦‣▪●○■·☐\uf0b7]"  # Word's bullet is a private character.
    r"|\(?\d{1,4}[.)](?!\d)|\d{1,4}(?:\s-|:)\s)\s*(?=\S)"
)
_BARE_NUMBER = re.compile(r"(\d{1,4})[\s,;]+(?=[^\W\d])")
_TITLE = re.compile(r"#+ .*|.*:")
_WORDS_OF_TITLES = re.compile(r"\d|\b(class|list|register|roster|vocabulary)\b", re.IGNORECASE)


def plain_items(
    rows: Mapping[int, Cells], delimiter: str, heading: str, *, headed: bool
) -> tuple[dict[int, str], list[str]]:
    """The items by row number, without bullets, numbering or titles, and notes on those."""
    lines = {
        number: delimiter.join(cells).strip(f" \t{delimiter}") for number, cells in rows.items()
    }
    titles = [number for number, line in lines.items() if _TITLE.fullmatch(line)]
    notes = []
    marked = sum(bool(_MARKER.match(line)) for line in lines.values())
    if not headed and len(lines) > 2:
        first, second, third = list(lines)[:3]
        stands_apart = not marked and second > first + 1 and third == second + 1
        heads_bullets = marked == len(lines) - 1 and not _MARKER.match(lines[first])
        if heads_bullets or (stands_apart and looks_like_title(lines[first])):
            titles.append(first)
        elif stands_apart:
            notes.append(f'Row {first}, "{_start(lines[first])}", was kept; is it a title?')
    for number in sorted(set(titles)):
        notes.append(f'Row {number}, "{_start(lines.pop(number))}", was left out as a title.')

    counts = [_BARE_NUMBER.match(line) for line in lines.values()]
    counted = len(counts) > 1 and all(n and int(n[1]) == at for at, n in enumerate(counts, start=1))
    items = {}
    for number, line in lines.items():
        marker = (_BARE_NUMBER if counted else _MARKER).match(line)
        items[number] = item = line[marker.end() :].lstrip(delimiter) if marker else line
        # In a sentence, a space follows the comma.
        if len(rows[number]) > 1 and delimiter in item.replace(", ", ""):
            raise several_columns(number, heading, headed=headed)
    return items, notes


def looks_like_title(line: str) -> bool:
    return bool(_TITLE.fullmatch(line) or _WORDS_OF_TITLES.search(line))


def several_columns(number: int, heading: str, *, headed: bool) -> UserError:
    if headed:
        return UserError(
            f"row {number} has more cells than headings; add a heading, or put its text in quotes"
        )
    return UserError(
        f'row {number} has several columns, but no row above is headed "{heading}"; '
        "add a row of headings, or put one item on each line"
    )


def _start(line: str) -> str:
    return tidy(line[:40])
