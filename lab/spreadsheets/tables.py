"""Reads a table that has known headings, and writes one that reads back the same.

A refusal is a `UserError` that is worded to follow "Cannot use FILE: ".
"""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from game_rules.errors import UserError
from game_rules.text.catalogue import Phrase
from game_rules.text.folding import tidy
from lab.spreadsheets.headings import Headings
from lab.spreadsheets.sheets import TOP_ROWS, Cells, Sheet, open_sheets

_FORMULA = re.compile(r"'*[=+\-@\t\r]")


class Row(NamedTuple):
    number: int
    """As a spreadsheet shows it, so that a message can point there."""
    cells: dict[str, str]
    """Only those that are not empty."""


def read_table(data: bytes, columns: Mapping[str, Sequence[str]]) -> list[Row]:
    """The rows of a file, keyed by column. The first column's heading marks the heading row."""
    headings, first = Headings(columns), next(iter(columns))

    def fit(cells: Cells) -> int:
        return len(places) if first in (places := headings.places(cells)) else 0

    sheets = open_sheets(data, fit)
    headed = [sheet for sheet in sheets if any(map(fit, sheet.rows[:TOP_ROWS]))]
    if len(headed) > 1:
        raise UserError(f'sheets "{headed[0].name}" and "{headed[1].name}" both fit; keep one')
    if not headed:
        raise UserError(f'no row is headed "{first}"; add a row of headings')
    [sheet] = headed
    return [*_under(max(sheet.rows[:TOP_ROWS], key=fit), sheet, headings)]


def cell_text(cell: str) -> str:
    """On one line, and without the apostrophe that `never_a_formula` adds."""
    text = ", ".join(filter(None, map(tidy, cell.splitlines())))
    return text.removeprefix("'") if _FORMULA.match(text) else text


def write_table(headings: Iterable[str], rows: Iterable[Sequence[str]]) -> bytes:
    """CSV that Excel opens as UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(headings)
    writer.writerows(map(never_a_formula, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def never_a_formula(text: str) -> str:
    """An apostrophe stops a spreadsheet from running a CSV's cell. Reading takes it off again."""
    return f"'{text}" if _FORMULA.match(text) else text


@contextmanager
def blaming(source: str | Phrase) -> Iterator[None]:
    """Makes a whole sentence of a refusal."""
    try:
        yield
    except UserError as error:
        raise UserError(Phrase("file.cannot_use", source=source, cause=error.args[0])) from None


def _under(header: Cells, sheet: Sheet, headings: Headings) -> Iterator[Row]:
    start, places = sheet.rows.index(header) + 1, headings.places(header)
    known = [*filter(None, map(headings.of, header))]
    if twice := [each.meaning for each in known if known.count(each) > 1]:
        raise UserError(f'row {start} has two columns headed "{twice[0]}"; keep one')
    for number, cells in enumerate(sheet.rows[start:], start + 1):
        if len(cells) > len(header):
            raise UserError(
                f"row {number} has more cells than headings; "
                "add a heading, or put its text in quotes"
            )
        texts = {name: cell_text(cells[at]) for name, at in places.items() if at < len(cells)}
        if any(texts.values()) and cells != header:  # Files that were joined repeat it.
            yield Row(number, {name: text for name, text in texts.items() if text})
