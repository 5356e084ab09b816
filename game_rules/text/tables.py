"""Reads a list that was typed in an editor or saved from a spreadsheet."""

import csv
import io
from collections.abc import Mapping
from dataclasses import dataclass

from game_rules.errors import UserError
from game_rules.text.folding import squash, tidy

_DELIMITERS = ",;\t"
_ROWS_ABOVE_HEADER = 10


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    """As a spreadsheet shows it, so that a message can point there."""
    cells: dict[str, str]


def read_table(data: bytes, columns: Mapping[str, tuple[str, ...]]) -> list[Row]:
    """The rows of a file, keyed by column.

    `columns` maps each column to the headings that it goes by. The first is required: its heading
    marks the header row, and a file with no header is a plain list of it, an item on each line.
    """
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise UserError('it is not UTF-8 text; save it as "CSV UTF-8"') from None

    by_heading = {squash(heading): name for name, names in columns.items() for heading in names}
    required = next(iter(columns))
    readings = [_rows(text, delimiter) for delimiter in _DELIMITERS]
    for rows in readings:
        for index, cells in enumerate(rows[:_ROWS_ABOVE_HEADER]):
            header = [by_heading.get(squash(cell)) for cell in cells]
            if required in header:
                return _under_header(header, rows, index + 1)

    for rows in readings:
        for number, cells in enumerate(rows, start=1):
            if any(cells[1:]):
                raise UserError(
                    f'row {number} has several columns, but no row above is headed "{required}"; '
                    "add that heading"
                )
    return _under_header([required], readings[0], 0)


def _rows(text: str, delimiter: str) -> list[list[str]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        return [[tidy(cell) for cell in cells] for cells in reader]
    except csv.Error:
        raise UserError(f"row {reader.line_num} cannot be read; check its quotes") from None


def _under_header(header: list[str | None], rows: list[list[str]], first: int) -> list[Row]:
    table = []
    for number, cells in enumerate(rows[first:], start=first + 1):
        if any(cells[len(header) :]):
            raise UserError(f"row {number} has more cells than headings; put its text in quotes")
        named = {name: cell for name, cell in zip(header, cells, strict=False) if name and cell}
        if named:
            table.append(Row(number, named))
    return table
