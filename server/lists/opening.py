"""Opens a file as the table that a teacher is shown, and finds its headings."""

import re
from functools import partial
from typing import Annotated, Any, Literal

from pydantic import Field

from game_rules.errors import UserError
from game_rules.model import Model
from game_rules.text.catalogue import Phrase
from lab.spreadsheets.code_pages import ENCODINGS
from lab.spreadsheets.sheets import (
    MOST_COLUMNS,
    MOST_ROWS,
    TOP_ROWS,
    Cells,
    Sheet,
    check_size,
    open_sheets,
)
from server.lists.kind import Kind

MOST_FILLED_ROWS = 10_000
_FEWEST_ON_ONE_LINE = 3  # Two may be "Surname, First".
_MOST_PLAIN_TITLES = 3
_ADDRESS = re.compile(r"(<[^<>@\s]+@[^<>\s]+>)[,; ]*\n?")
_AS_OFFERED = {
    "ascii": "utf-8",
    "utf-8-sig": "utf-8",
    "utf-16-le": "utf-16",
    "utf-16-be": "utf-16",
    "big5hkscs": "cp950",
}


class FileOptions(Model):
    """How to open a file. Whatever is null is worked out."""

    language: str | None = None
    """The teacher's own, which may be one that Handplay does not speak."""
    encoding: Annotated[str, Field(pattern=f"^({'|'.join(ENCODINGS)})$")] | None = None
    separator: Literal[",", ";", "\t", "|", ""] | None = None
    """Empty for a list of one column."""
    sheet: str | None = None


class Table(Model):
    rows: Annotated[
        list[Annotated[list[str], Field(max_length=MOST_COLUMNS)]], Field(max_length=MOST_ROWS + 2)
    ]
    """Empty ones too, so that each has the number that a spreadsheet gives it."""
    heading_row: Annotated[int, Field(ge=0)] = 0
    """Counted from 1, and 0 if there is none."""
    encoding: str | None = None
    separator: str | None = None
    sheet: str = ""
    sheets: list[str] = []


def open_table(kind: Kind[Any], data: bytes, options: FileOptions) -> Table:
    count = partial(count_headings, kind)
    found = open_sheets(data, count, options.language, options.encoding, options.separator)
    sheets = [sheet for sheet in found if any(sheet.rows)] or [*found, Sheet([])][:1]
    sheet = max(sheets, key=lambda s: (s.name == options.sheet, _heading_row(kind, s) > 0))
    if sum(map(bool, sheet.rows)) > MOST_FILLED_ROWS:
        raise UserError(Phrase("file.too_many_rows", limit=MOST_FILLED_ROWS))
    check_size(sum(len(cell) for cells in sheet.rows for cell in cells))  # Workbooks share text.
    heading_row = _heading_row(kind, sheet)
    if options.separator == "":
        sheet = _in_one_column(sheet)
    elif options.separator is None:
        sheet = _as_plain_list(kind, sheet, heading_row)
    return Table(
        rows=sheet.rows,
        heading_row=heading_row,
        encoding=sheet.encoding and _AS_OFFERED.get(sheet.encoding, sheet.encoding),
        separator=sheet.separator,
        sheet=sheet.name,
        sheets=[each.name for each in sheets],
    )


def count_headings(kind: Kind[Any], cells: Cells) -> int:
    """How many cells of a row are headings, if it heads a list of this kind."""
    found = [each for each in map(kind.layouts.headings.of, cells) if each]
    if all(each.meaning not in kind.main_columns for each in found):
        return 0
    return len(found)


def filled(cells: Cells) -> Cells:
    return [text for cell in cells if (text := cell.strip())]


def _heading_row(kind: Kind[Any], sheet: Sheet) -> int:
    """The fullest, since a title may hold a heading too: "Name: Class 7B"."""
    if sheet.headed:
        return 1
    fits = {
        number: (any(each.signs for each in kind.layouts.of(cells)), count, _worded(cells))
        for number, cells in enumerate(sheet.rows[:TOP_ROWS], start=1)
        if (count := count_headings(kind, cells))
        and (count > 1 or not _is_an_item(kind, sheet.rows[:number]))
    }
    return max(fits, key=fits.__getitem__, default=0)


def _worded(cells: Cells) -> int:
    return sum(not cell.isdecimal() for cell in filled(cells))


def _is_an_item(kind: Kind[Any], rows: list[Cells]) -> bool:
    """Whether the last row, which has one heading, only goes on with the list above it."""
    *above, last = map(filled, rows)
    alike = [len(row) == len(last) and not kind.layouts.is_title(row[0]) for row in above]
    if len(last) > 1:
        return any(alike[-1:])
    if kind.layouts.is_ordinary(last[0]):
        return True
    after_gap = above[-1:] == [[]]
    return sum(alike) > (after_gap if kind.any_word_is_an_item else _MOST_PLAIN_TITLES)


def _as_plain_list(kind: Kind[Any], sheet: Sheet, heading_row: int) -> Sheet:
    """With an item on each row, if its separators do not part columns."""
    rows = [cells for cells in sheet.rows[heading_row:] if cells]
    headed = heading_row > 0
    if not rows or (headed and len(sheet.rows[heading_row - 1]) > 1):
        return sheet
    text = "\n".join((sheet.separator or " ").join(cells) for cells in rows)
    if not headed and _ADDRESS.search(text) and text.rstrip(" ,;").endswith(">"):
        lines = _ADDRESS.sub("\\1\n", text.removeprefix("To: ")).splitlines()
        return sheet._replace(rows=[[line] for line in lines], separator="")
    *above, last = map(filled, rows)
    is_one_line = all(len(cells) == 1 and kind.layouts.is_title(cells[0]) for cells in above)
    if not headed and is_one_line and len(last) >= _FEWEST_ON_ONE_LINE:
        return sheet._replace(rows=[*above, *([cell] for cell in last)])
    if sheet.separator == "," and kind.commas_are_text(rows, headed=headed):
        return _in_one_column(sheet)
    return sheet


def _in_one_column(sheet: Sheet) -> Sheet:
    separator = sheet.separator or " "
    lines = (separator.join(cells).strip(f" {separator}") for cells in sheet.rows)
    return sheet._replace(rows=[[line] if line else [] for line in lines], separator="")
