"""Finds the rows that may not be items: titles, totals, footers and the like."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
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


def doubts(kind: Kind[Any], table: Table, columns: list[str], rows: _Rows) -> dict[int, Phrase]:
    """By row number, with the first reason that is found for each."""
    found = {row.number: Phrase("doubt.above") for row in rows if row.number < table.heading_row}
    body = [row for row in rows if row.number > table.heading_row]
    header = table.rows[table.heading_row - 1] if 0 < table.heading_row <= len(table.rows) else []
    reasons = _by_layout(kind, table, header, body)
    if body and not any(layout.trusted for layout in kind.layouts.of(header)):
        reasons = chain(
            reasons,
            _more_headings(kind, table, header, body),
            _by_cells(kind, table, header, columns, body),
            () if header else _first_row(kind, table, body),
            _lone_cells(table, columns, body),
            kind.doubts(body, headed=bool(header)),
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
        only_words = len(whole) > 1 and not any(map(_DATA.search, whole))
        if filled(whole) == filled(header) or (
            starts_afresh and only_words and count_headings(kind, whole) > 1
        ):
            elsewhere = bool(header) and filled(whole) != filled(header)
            yield number, Phrase("doubt.heading")
        elif elsewhere:
            yield number, Phrase("doubt.other_table")


def _by_cells(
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
        elif kind.layouts.is_title(label):
            yield number, Phrase("doubt.title")
        elif header and table.separator == "," and filled(whole[width:]):
            yield number, Phrase("doubt.extra_cells")


def _first_row(kind: Kind[Any], table: Table, rows: _Rows) -> _Doubts:
    """With no heading row, the first may be a title, or headings that nobody here knows."""
    numbers = [row.number for row in rows]
    first, *others = (filled(table.rows[number - 1]) for number in numbers)
    if len(first) > len(kind.unheaded_columns) and not any(map(_DATA.search, first)):
        yield numbers[0], Phrase("doubt.heading")
    if len(others) > 1:
        marked = [bool(MARKER.match(cells[0])) for cells in (first, *others)]
        only_gap = numbers[1] > numbers[0] + 1 and numbers[-1] - numbers[1] == len(others) - 1
        is_alike = first[0].islower() or all(" " in cells[0] for cells in (first, *others))
        is_narrow = len(first) == 1 and all(len(cells) > 1 for cells in others)
        if not marked[0] and ((only_gap and not is_alike) or is_narrow or all(marked[1:])):
            yield numbers[0], Phrase("doubt.title")


def _lone_cells(table: Table, columns: list[str], rows: _Rows) -> _Doubts:
    """At the edge of a wider table: after a gap, or where every other row has details."""
    cells = {row.number: table.rows[row.number - 1] for row in rows}
    full = [number for number, row in cells.items() if len(filled(row)) > 1]
    if len(full) < 2:
        return
    unread = [place for place, meaning in enumerate(columns) if not meaning]
    detailed = all(
        len(filled([cells[number][at] for at in unread if at < len(cells[number])])) > 1
        for number in full
    )
    after_gap = False
    for number in cells:
        after_gap |= number > full[-1] and number - 1 not in cells and full[-1] - 1 in cells
        if after_gap or (detailed and not full[0] <= number <= full[-1]):
            yield number, Phrase("doubt.title")
