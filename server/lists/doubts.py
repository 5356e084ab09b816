"""Finds the rows that may not be items: titles, totals, footers and the like."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, count, takewhile
from typing import Any

from game_rules.text.catalogue import Phrase
from lab.spreadsheets.sheets import Cells
from server.lists.kind import Candidate, Kind
from server.lists.layouts import columns_headed
from server.lists.markers import MARKER
from server.lists.opening import Table, count_headings, filled

type _Doubts = Iterator[tuple[int, Phrase]]
type _Rows = Sequence[Candidate[Any]]

_SPREADSHEET_ERROR = re.compile(r"#(N/A|NAME\?|(REF|VALUE|DIV/0|NUM|NULL|SPILL)!)")
_DATA = re.compile(r"[\d@]|^\s*[^\w\s#№]\s*$")  # A number, a date, an address or a bullet.
_MARKED_TITLE = re.compile(r"#+ .*|.*:")
_HEADINGS_IN_CAPITALS = ("Term", "TERM", "Phrase", "PHRASE")
_WORDS_OF_TITLES = re.compile(r"\d|\b(class|list|register|roster|vocabulary)\b", re.IGNORECASE)


def doubts(
    kind: Kind[Any], table: Table, columns: list[str], rows: _Rows, *, by_looks: bool
) -> dict[int, Phrase]:
    """By row number, with the first reason that is found for each.

    Without `by_looks`, no row is doubted merely for its wording or its shape.
    """
    found = {row.number: Phrase("doubt.above") for row in rows if row.number < table.heading_row}
    body = [row for row in rows if row.number > table.heading_row]
    header = table.rows[table.heading_row - 1] if 0 < table.heading_row <= len(table.rows) else []
    reasons = _by_layout(kind, table, header, body)
    if body and not any(layout.trusted for layout in kind.layouts.of(header)):
        reasons = chain(
            reasons,
            _more_headings(kind, table, header, body),
            _damaged(kind, table, header, columns, body),
            _plain_titles(kind, table, body) if len(header) < 2 else (),
            _by_looks(kind, table, columns, body, found) if by_looks else (),
        )
    for number, reason in reasons:
        found.setdefault(number, reason)
    return found


def _by_layout(kind: Kind[Any], table: Table, header: Cells, rows: _Rows) -> _Doubts:
    rules = [
        (place, re.compile(pattern, re.IGNORECASE))
        for layout in kind.layouts.of(header)
        for heading, pattern in layout.leaves_out.items()
        for place in columns_headed(heading, header)
    ]
    for number, _, _ in rows:
        for place, pattern in rules:
            if pattern.fullmatch("".join(table.rows[number - 1][place : place + 1]).strip()):
                yield number, Phrase("doubt.by_column", column=header[place].strip())


def _more_headings(kind: Kind[Any], table: Table, header: Cells, rows: _Rows) -> _Doubts:
    """A printed register repeats its headings on each page, and a report may have more tables."""
    if kind.any_word_is_an_item and len(filled(header)) < 2:
        return
    elsewhere = False
    for number, _, _ in rows:
        whole = table.rows[number - 1]
        starts_afresh = number > 1 and len(filled(table.rows[number - 2])) < 2
        only_words = not (kind.any_word_is_an_item or any(map(_DATA.search, whole)))
        if filled(whole) == filled(header) or (
            starts_afresh and only_words and count_headings(kind, whole) > 1
        ):
            elsewhere = bool(header) and filled(whole) != filled(header)
            yield number, Phrase("doubt.heading")
        elif elsewhere:
            yield number, Phrase("doubt.other_table")


def _damaged(
    kind: Kind[Any], table: Table, header: Cells, columns: list[str], rows: _Rows
) -> _Doubts:
    main = [place for place, meaning in enumerate(columns) if meaning in kind.main_columns]
    width = max([len(header), *(at + 1 for at, meaning in enumerate(columns) if meaning)])
    for number, cells, item in rows:
        whole, label = table.rows[number - 1], kind.label(item)
        if not label:
            yield number, Phrase(f"{kind.id}.missing")
        elif any(map(_SPREADSHEET_ERROR.fullmatch, cells.values())):
            yield number, Phrase("doubt.spreadsheet_error")
        elif "\ufffd" in label:
            yield number, Phrase("doubt.garbled")
        elif any(len(filled(whole[at].splitlines())) > 1 for at in main if at < len(whole)):
            yield number, Phrase("doubt.several_lines")
        elif header and table.separator == "," and filled(whole[width:]):
            yield number, Phrase("doubt.extra_cells")


def _plain_titles(kind: Kind[Any], table: Table, rows: _Rows) -> _Doubts:
    """Those that are marked as titles: by a colon, or by standing above bullets or a gap."""
    titles = [row for row in rows if _MARKED_TITLE.fullmatch(kind.label(row.item))]
    first, *others = rows
    if not table.heading_row and kind.label(first.item) in _HEADINGS_IN_CAPITALS:
        titles.append(first)
    if not table.heading_row and len(others) > 1:
        marked = [bool(MARKER.match(filled(table.rows[row.number - 1])[0])) for row in rows]
        apart = others[0].number > first.number + 1 and others[1].number == others[0].number + 1
        is_worded = _WORDS_OF_TITLES.search(kind.label(first.item))
        if not marked[0] and (all(marked[1:]) or (apart and is_worded)):
            titles.append(first)
    return ((row.number, Phrase("doubt.title")) for row in titles)


def _by_looks(
    kind: Kind[Any], table: Table, columns: list[str], rows: _Rows, found: Collection[int]
) -> _Doubts:
    """A weak sign counts only at the top or the foot, outside the rows that are not doubted."""
    odd = dict.fromkeys(_lone_cells(table, columns, rows), Phrase("doubt.title"))
    for number, cells, item in rows:
        is_one_cell = sum(column in cells for column in kind.main_columns) == 1
        if kind.layouts.opens_like_a_title(kind.label(item)):
            yield number, Phrase("doubt.title")
        elif is_one_cell and kind.layouts.is_title(kind.label(item)):
            odd[number] = Phrase("doubt.title")
    if not table.heading_row:
        yield from _first_row(kind, table, rows)
    yield from kind.doubts(rows, headed=bool(table.heading_row))
    odd |= kind.oddities(rows)
    # By now `found` holds every row that was doubted above.
    numbers = [row.number for row in rows if row.number not in found]
    for from_the_edge in (numbers, reversed(numbers)):
        yield from ((number, odd[number]) for number in takewhile(odd.__contains__, from_the_edge))


def _first_row(kind: Kind[Any], table: Table, rows: _Rows) -> _Doubts:
    """With no heading row, the first may be a title, or headings that nobody here knows."""
    numbers = [row.number for row in rows]
    first, *others = (filled(table.rows[number - 1]) for number in numbers)
    is_wide = len(first) > len(kind.unheaded_columns) and not any(map(_DATA.search, first))
    if is_wide or (first[0].istitle() and first[0].lower() in kind.layouts.never_alone):
        yield numbers[0], Phrase("doubt.heading")
    if len(others) > 1:
        only_gap = numbers[1] > numbers[0] + 1 and numbers[-1] - numbers[1] == len(others) - 1
        is_alike = first[0].islower() or all(" " in cells[0] for cells in (first, *others))
        is_narrow = len(first) == 1 and all(len(cells) > 1 for cells in others)
        if not MARKER.match(first[0]) and ((only_gap and not is_alike) or is_narrow):
            yield numbers[0], Phrase("doubt.title")


def _lone_cells(table: Table, columns: list[str], rows: _Rows) -> list[int]:
    """In a wider table: below a gap, or where every other row has details."""
    cells = {row.number: table.rows[row.number - 1] for row in rows}
    full = {number: row for number, row in cells.items() if len(filled(row)) > 1}
    if len(full) < 2:
        return []
    unread = [place for place, meaning in enumerate(columns) if not meaning]
    if all(len(filled([row[at] for at in unread if row[at:]])) > 1 for row in full.values()):
        return [number for number in cells if number not in full]
    last = max(full)
    gap = next(number for number in count(last) if number not in cells)
    return [number for number in cells if number > gap and last - 1 in cells]
